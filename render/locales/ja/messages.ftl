## Gpu

no-adapter = グラフィックスアダプターが見つかりません。グラフィックスドライバーをインストールまたは更新してください。GPUのないLinuxでは、MesaのソフトウェアVulkanをインストールしてください（Debianの場合: apt install mesa-vulkan-drivers libvulkan1）
adapter-unusable = グラフィックスアダプター「{ $adapter }」は使用できません: { $cause }
picture-size-undrawable = { $width }x{ $height }の画像は描画できません。各辺を1から{ $most }ピクセルにしてください
buffer-too-large = { $what }には1つのバッファーに{ $needed }MBが必要ですが、グラフィックスアダプターの上限は{ $most }MBです
adapter-failed = グラフィックスアダプターでエラーが発生しました: { $cause }
adapter-stopped = 予期せず停止しました
target-unusable = 描画先のテクスチャに描画できません: { $detail }
adapter-is-opengl = OpenGLではコンピュートシェーダーが確実に動作しません
adapter-limit-too-low = { $limit }が{ $actual }ですが、{ $needed }が必要です

## Passes

buffer-lut = LUT
buffer-geometry = シーンのジオメトリ
buffer-joints = シーンのジョイント

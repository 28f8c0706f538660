## Pose rates

pose-rate-smooth = なめらか
pose-rate-ones = 1コマ打ち
pose-rate-twos = 2コマ打ち
pose-rate-threes = 3コマ打ち

## Timeline

clip-kind-effect = エフェクト
clip-lane-effects = エフェクト
clip-kind-event = イベント
clip-lane-events = イベント
clip-kind-line = セリフ
clip-lane-lines = セリフ
clip-kind-marker = マーカー
clip-kind-walk = 移動
clip-kind-action = アクション
clip-kind-pin = ピン
clip-kind-motion = モーション
clip-kind-overlay = テロップ
clip-lane-titles = テロップ
clip-kind-ramp = 速度変化
clip-lane-speed = 速度
clip-kind-hold = 止め
clip-kind-sound = 効果音
clip-lane-sounds = 効果音

## Eases

ease-smooth = なめらか
ease-linear = リニア
ease-hold = ホールド
ease-slow-start = イーズイン
ease-slow-end = イーズアウト
ease-snap = スナップ
ease-anticipate = 予備動作
ease-overshoot = オーバーシュート

## Post sections

post-section-depth-of-field = 被写界深度
post-section-bloom = ブルーム
post-section-colour = 色
post-section-lens = レンズ
post-section-film = フィルム
post-section-frame = フレーム

## Post presets

post-preset-none = なし
post-preset-flashback = 回想
post-preset-dream = 夢
post-preset-dusk = 夕暮れ
post-preset-night = 夜
post-preset-impact = 衝撃

## Licences

licence-contact = 連絡先
licence-based-on = 参照元
licence-other-permissions = その他の許諾
licence-other-terms = その他の規約
licence-sexual-use = 性的表現
licence-violence = 暴力表現
licence-credit = クレジット表記
licence-commercial-use = 商用利用
licence-who-may-use-it = 利用できる人
licence-required = 必要
licence-see-the-other-terms = その他の規約を参照
licence-redistribution-prohibited = 再配布禁止
licence-third-parties = 第三者の権利
licence-copyright = 著作権
licence-antisocial-use = 反社会的利用
licence-politics-or-religion = 政治・宗教利用
licence-excessive-sexual-use = 過度な性的表現
licence-excessive-violence = 過度な暴力表現
licence-modification = 改変
licence-redistribution = 再配布
licence-not-required = 不要
licence-allowed-but-not-passing-it-on = 許可（再配布は不可）
licence-individuals-only = 個人のみ
licence-only-the-author = 作者のみ
licence-only-people-with-a-separate-licence = 別途許可された人のみ
licence-everyone = 全員
licence-not-allowed = 不許可
licence-allowed = 許可

## Bones

bone-hips = 腰
bone-spine = 背骨
bone-chest = 胸
bone-upper-chest = 胸上部
bone-neck = 首
bone-head = 頭
bone-left-eye = 左目
bone-right-eye = 右目
bone-jaw = あご
bone-left-upper-leg = 左太もも
bone-left-lower-leg = 左すね
bone-left-foot = 左足
bone-left-toes = 左つま先
bone-left-shoulder = 左肩
bone-left-upper-arm = 左上腕
bone-left-lower-arm = 左前腕
bone-left-hand = 左手
bone-left-thumb-metacarpal = 左親指中手骨
bone-left-thumb-proximal = 左親指基節
bone-left-thumb-distal = 左親指末節
bone-left-index-proximal = 左人差し指基節
bone-left-index-intermediate = 左人差し指中節
bone-left-index-distal = 左人差し指末節
bone-left-middle-proximal = 左中指基節
bone-left-middle-intermediate = 左中指中節
bone-left-middle-distal = 左中指末節
bone-left-ring-proximal = 左薬指基節
bone-left-ring-intermediate = 左薬指中節
bone-left-ring-distal = 左薬指末節
bone-left-little-proximal = 左小指基節
bone-left-little-intermediate = 左小指中節
bone-left-little-distal = 左小指末節
bone-right-upper-leg = 右太もも
bone-right-lower-leg = 右すね
bone-right-foot = 右足
bone-right-toes = 右つま先
bone-right-shoulder = 右肩
bone-right-upper-arm = 右上腕
bone-right-lower-arm = 右前腕
bone-right-hand = 右手
bone-right-thumb-metacarpal = 右親指中手骨
bone-right-thumb-proximal = 右親指基節
bone-right-thumb-distal = 右親指末節
bone-right-index-proximal = 右人差し指基節
bone-right-index-intermediate = 右人差し指中節
bone-right-index-distal = 右人差し指末節
bone-right-middle-proximal = 右中指基節
bone-right-middle-intermediate = 右中指中節
bone-right-middle-distal = 右中指末節
bone-right-ring-proximal = 右薬指基節
bone-right-ring-intermediate = 右薬指中節
bone-right-ring-distal = 右薬指末節
bone-right-little-proximal = 右小指基節
bone-right-little-intermediate = 右小指中節
bone-right-little-distal = 右小指末節

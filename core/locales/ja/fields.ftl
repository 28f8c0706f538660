## Acting

acting-pose-rate = ポーズレート
    .help = 1秒あたりのポーズ数です。カットの先頭から数えます。0では毎フレーム新しいポーズになります。
acting-smooth-travel = なめらかに移動
    .help = ポーズを止めている間も、アクターの位置は動かし続けます。
acting-speed = モーション速度
    .help = アクターのモーションと、それによる移動の速さです。キーを打つと、タメとツメを付けられます。
acting-left-hand = 左手
    .help = 指の形です。モーションのままにすると、持っている物を握ります。
acting-right-hand = 右手
    .help = 指の形です。モーションのままにすると、持っている物を握ります。
acting-smear = オバケ
    .help = 動きの速いフレームでの、前腕、すね、持っている物の描き方です。
acting-smear-length = オバケの長さ
    .help = 軌道をどこまでさかのぼって描くかです。
acting-smear-speed = オバケのしきい値
    .help = 毎秒のメートル数です。これより速く動くものだけがオバケになります。
acting-sway = 揺れもの
    .help = 髪や布の揺れの大きさです。

## Gaze

gaze-target = 注視先
    .help = 目が先に動き、頭、首、胸が続きます。
gaze-point = ポイント
    .help = 地点を見るときに視線を向ける位置です。
gaze-weight = ウェイト
    .help = 視線の先へアクターがどれだけ向くかを指定します。
gaze-speed = 速度
    .help = 頭が回る最高速度です。
gaze-head = 頭の可動域
    .help = 頭が左右に回る範囲です。
gaze-neck = 首の可動域
    .help = 頭が限界に達したあと、首が回る範囲です。
gaze-chest = 胸の可動域
    .help = 首が限界に達したあと、胸が回る範囲です。
gaze-tilt = 上下の可動域
    .help = 全体が上下に傾く範囲です。
gaze-softness = やわらかさ
    .help = 頭が限界に達する前から、首と胸にも回転を分担させます。
gaze-chin = あごの上げ
    .help = モーション本来の姿勢に加算されます。マイナスでは上目づかいになります。
gaze-eyes = 目の可動量
    .help = 1ではモデル作者の設定どおりに目が動きますが、小さすぎて伝わらないことがよくあります。

## Attachment

attachment-holder = アタッチ先
    .help = これを持つアクターです。
attachment-bone = ボーン
    .help = 追従するボーンです。手は原点をY軸に沿って握ります。
attachment-upright = 水平を保つ
    .help = マグカップやランタンのように、ボーンが回っても水平を保ちます。

## Wind

walk-start = 開始
    .help = アクターが歩き出すフレームです。
walk-length = 長さ
    .help = 移動にかける時間です。0なら、ペースに応じた時間になります。
walk-goal = 目的地
    .help = どこへ向かうかです。
walk-point = 地点
    .help = 向かう場所です。
walk-mark = マーク
    .help = 向かう先のセットのマークです。着いたらマークの向きを向きます。
walk-actor = 相手
    .help = 近づくアクターや小道具、または並んで歩く相手です。
walk-gait = 歩き方
    .help = 歩くか走るかです。
walk-pace = ペース
    .help = アクター本来の速さに掛ける倍率です。
walk-turns = 向きを指定
    .help = 下で指定した方向を向いて終わります。
walk-heading = 向き
    .help = 到着したときの向きです。0は舞台の正面です。
gait-walk = 歩く
gait-run = 走る
walk-goal-point = 地点
walk-goal-mark = マーク
walk-goal-actor = アクターや小道具
walk-goal-beside = 並んで歩く
wind-strength = 強さ
    .help = 1でさわやかな風、4で強風になります。
wind-heading = 方位
    .help = 風が吹いてくる方向です。0はステージの正面です。
wind-gusts = 突風
    .help = 風の吹き方のむらです。

## Distant

distant-beyond = 開始距離
    .help = 45mmレンズで見た場合の距離です。望遠になるほど近いものとして扱います。
distant-pose-rate = ポーズレート
    .help = 遠くのアクターの1秒あたりのポーズ数です。0ではほかのアクターと同じ扱いになります。

## HandShape

smear-off = なし
smear-stretch = 伸ばす
smear-multiples = 残像
hand-shape-motion = モーションのまま
hand-shape-relaxed = リラックス
hand-shape-fist = 握りこぶし
hand-shape-open = 開き具合
hand-shape-point = ポイント
hand-shape-peace = ピース
hand-shape-grip = つかむ

## Camera

camera-position = 位置
    .help = カメラの位置です。
camera-target = ターゲット
    .help = 画面の中央にくる点です。
camera-roll = ロール
    .help = 水平線を傾けます。
camera-lens = 焦点距離
    .help = 長辺36mmのフィルムでの焦点距離です。

## Framing

framing-kind = ショット
    .help = 先頭の項目以外はアクターから計算されるため、キャストを替えても保たれます。
framing-subject = 被写体
    .help = ショットに映すアクターです。
framing-partner = 相手
    .help = 一緒に映る相手、または肩越しや主観の視点となるアクターです。
framing-size = サイズ
    .help = 体のどこまでを画面に入れるかを指定します。
framing-side = 回り込み
    .help = カメラが回り込む角度です。1人の場合、0で正面、90で左の横顔になります。
framing-height = 高さ
    .help = プラスで俯瞰、マイナスであおりになります。
framing-across = 画面内の位置
    .help = 画面内での左右の位置です。三分割線は左右それぞれ0.33です。
framing-crossed = ライン越え
    .help = 2人を結ぶイマジナリーラインの反対側から撮影します。
framing-clear = 見通しを確保
    .help = カメラが壁に入らず、顔が何にも隠れないように、最小限だけ動かします。指定どおりの角度で撮るときはオフにします。
framing-follow = フォロー
    .help = 被写体が動いたときにカメラが追う度合いです。

## Moves

moves-push = ドリー
    .help = ターゲットまでの距離のうち、カメラが進んだ割合です。マイナスでは後ろに引きます。
moves-orbit = オービット
    .help = ターゲットを中心に、カメラを右へ回り込ませます。
moves-pan = パン
    .help = カメラを右に振ります。
moves-tilt = ティルト
    .help = カメラを上に振ります。
moves-zoom = ズーム
    .help = カメラの位置を変えずに画面を拡大します。
moves-ride = パス上の位置
    .help = カメラにパスがあるとき、その上をどこまで進んだかです。
moves-shake = 揺れ
    .help = 0.1で手持ちカメラ、1で爆発のような揺れになります。
moves-shake-speed = 揺れの速さ
    .help = 1秒あたりの揺れの回数です。

## ShotKind

shot-kind-free = 手動
shot-kind-single = ワンショット
shot-kind-over-shoulder = 肩越し
shot-kind-two-shot = ツーショット
shot-kind-point-of-view = 主観ショット
shot-kind-group = 全員

## ShotSize

shot-size-extreme-close-up = 超アップ
shot-size-close-up = アップ
shot-size-bust = バスト
shot-size-medium = ミディアム
shot-size-knee = ニー
shot-size-full = フル
shot-size-wide = ロング

## EffectCue

effect-cue-start = 開始
    .help = カットの先頭から数えます。
effect-cue-length = 長さ
    .help = 放出する時間です。0ではエフェクト自体の長さになります。
effect-cue-holder = 発生元
    .help = 追従するアクターです。
effect-cue-upright = 水平を保つ
    .help = ボーンの回転にかかわらず、アクターと同じ方向を向きます。
effect-cue-position = 位置
    .help = アクターまたはボーンからの位置です。指定がなければワールド座標です。
effect-cue-rotation = 回転
    .help = Yで向きを変え、XとZで傾けます。
effect-cue-scale = スケール
    .help = 1でエフェクト本来の大きさです。
effect-cue-hue = 色相シフト
    .help = すべての色の色相を回転させます。
effect-cue-target = ターゲット
    .help = 飛ぶパーツが当たるアクターです。
effect-cue-aim = 狙う位置
    .help = ターゲットがないときに飛んでいく先です。発生位置から測ります。

## Event

event-name = 名前
    .help = ゲームがイベントを識別するための名前です。
event-start = フレーム
    .help = カットの先頭から数えます。
event-variable = セット
    .help = イベントが設定する変数の名前です。シーンをスキップしても設定されます。
event-value = 値
    .help = 変数の新しい値です。空の場合は`true`になります。

## Line

line-label = セリフID
    .help = シート、ボイスファイル、ゲームがセリフを識別するためのIDです。空の場合はKomaが自動で付けます。
line-text = テキスト
    .help = 話す内容です。｜漢字《かんじ》でルビを振り、{"{"}name{"}"}で変数の値を挿入できます。
line-start = 開始
    .help = カットの先頭から数えます。
line-length = 長さ
    .help = セリフは、次のカットで別のセリフが始まるまで続けられます。
line-unspoken = 心の声
    .help = 話者の口を動かしません。
line-reading = 読み
    .help = セリフの読みがなです。漢字を含む文でも口が合うようにします。
line-voice = ボイス
    .help = WAV、AIFF、FLAC、MP3、M4A、Ogg、Opusのいずれかのファイルです。再生され、口もこれに合わせて動きます。
line-gain = ゲイン
    .help = 元のファイルからのボイスの音量の増減です。
line-timing = タイミング
    .help = VOICEVOXの.labまたはRhubarbのJSONファイルです。ボイスの代わりに、口をこれに合わせます。
line-waits = クリック待ち
    .help = セリフの終わりでストーリーが止まります。選択肢のあるセリフは常に待ちます。

## Choice

choice-text = 回答
    .help = プレイヤーに表示する文です。
choice-then = 行き先
    .help = これを選んだときのストーリーの行き先です。
choice-variable = セット
    .help = この選択肢が設定する変数の名前です。
choice-value = 値
    .help = 変数の新しい値です。空の場合は`true`になります。

## Subtitles

subtitles-shown = 表示言語
    .help = セリフを画面の下部に表示します。選択肢は常に表示されます。
subtitles-style = スタイル
    .help = 画面に重ねる縁取り文字か、名前欄付きのウィンドウかを選びます。
subtitles-names = 話者を表示
    .help = セリフの上に話者の名前を表示します。
subtitles-typewriter = 文字送り
    .help = 1秒あたりの文字数です。セリフの時間が短い場合は速くなります。0では一度に表示します。
subtitles-font = フォント
    .help = フォントファイルです。足りない文字はシステムのフォントで表示します。
subtitles-size = 文字サイズ
    .help = 1では、文字は画面の短辺の1/20の大きさになります。
subtitles-color = 文字色
    .help = セリフの文字の色です。
subtitles-accent = アクセント
    .help = 話者の名前や名前欄、選択中の選択肢の色です。
subtitles-box-color = ウィンドウの色
    .help = メッセージウィンドウと選択肢の色です。
subtitles-box-opacity = 背景の不透明度
    .help = ウィンドウが画面を覆い隠す度合いです。
subtitles-choices-across = 選択肢の位置
    .help = -1が画面の左、1が右です。中央の顔を避けて配置できます。
subtitles-pause = 動画の待ち時間
    .help = 動画でクリックの代わりに待つ時間です。選択肢はさらに1.5秒長く表示します。

## DialogueStyle

dialogue-style-subtitle = 字幕
dialogue-style-box = メッセージウィンドウ

## Marker

marker-name = 名前
    .help = マーカーが示す内容です。
marker-start = フレーム
    .help = カットの先頭から数えます。

## MotionClip

motion-clip-start = 開始
    .help = カットの先頭から数えます。
motion-clip-length = 長さ
    .help = 0では同じレイヤーの次のモーションまで続きます。次と重なる部分はクロスフェードします。
motion-clip-fade = フェードイン
    .help = 前のモーションからこのモーションに切り替わるまでの時間です。
motion-clip-wait-for-fade = フェードを待つ
    .help = フェードが終わるまで最初のフレームで止め、予備動作がブレンドで消えないようにします。
motion-clip-keep-phase = 位相を維持
    .help = 前のモーションの周期内の位置を引き継ぎ、足の運びをそろえます。
motion-clip-offset = 開始オフセット
    .help = モーションのこの位置から再生します。
motion-clip-speed = 再生速度
    .help = 0では1つのポーズで止まります。
motion-clip-reverse = 逆再生
    .help = 最後のフレームから逆向きに再生します。
motion-clip-mirror = 左右反転
    .help = 左右を入れ替えます。
motion-clip-stepped = フレーム補間なし
    .help = 頂点アニメーションで、ベイクしたフレームだけを補間せずに表示します。
motion-clip-travel = ルートモーション
    .help = オフにすると、地面を移動するモーションがその場にとどまります。
motion-clip-keep-turn = 向きを引き継ぐ
    .help = 別の方向を向いて終わるモーションの後もその向きを保ち、次のモーションはそこから始まります。
motion-clip-match-stride = 歩幅を合わせる
    .help = 歩きや走りをアクターの位置キーの移動速度に合わせて再生し、足が滑らないようにします。
motion-clip-ending = ループ設定
    .help = モーションが最後まで再生されたときの動作です。
motion-clip-fade-out = フェードアウト
    .help = 次のモーションより前に終わる場合に、抜けるまでの時間です。
motion-clip-mask = レイヤー
    .help = 動かすボーンです。ほかのボーンは下のモーションに従います。
motion-clip-keep-aim = 向きを維持
    .help = 下の姿勢にかかわらず、上半身や腕を元の全身モーションと同じ方向に向けます。
motion-clip-additive = 加算
    .help = 下のモーションを置き換えず、最初のフレームからの差分を加算します。
motion-clip-weight = ウェイト
    .help = 適用する強さです。

## Mask

mask-body = 全身
mask-upper-body = 上半身
mask-arms = 腕
mask-left-arm = 左腕
mask-right-arm = 右腕
mask-head = 頭
mask-picked = 選択したボーン
mask-over = 全身（最前面）

## Actions, pins and posture

action-kind = アクション
    .help = アクターがすることです。
action-start = 開始
    .help = アクターが動き出すフレームです。関わる人の手がふさがっている間は待ちます。
action-length = 長さ
    .help = 近づく時間も含めた長さです。つかむなどの動作は保つ時間が、それ以外は速さが変わります。0 では自然な長さになります。
action-target = 相手
    .help = 相手となるアクターまたは小道具です。
action-prop = 小道具
    .help = 使う小道具です。なしの場合は、手に持っている物を使います。
action-hand = 左右
    .help = 使う手または足です。
action-part = 部位
    .help = 相手の体のどこに当てるかです。
action-reaction = リアクション
    .help = 攻撃を受けた相手の反応です。
action-gait = 近づき方
    .help = 歩いて近づくか、走って近づくかです。
action-already-done = カット前に完了
    .help = カットが始まる前に済ませます。座った状態や、小道具を持った状態などからカットが始まります。
pin-start = 開始
    .help = 完全に接触する最初のフレームです。
pin-length = 長さ
    .help = 接触が続く長さです。
pin-limb = 手足
    .help = 固定する手または足です。
pin-target = 固定先
    .help = 固定する点が付いて動くアクターまたは小道具です。なしの場合はセットに固定します。
pin-point = 位置
    .help = 固定先から見た接触の位置です。
pin-on-surface = 表面に合わせる
    .help = 相手を演じるキャラクターの体の表面に位置を合わせます。
pin-shape = 手の形
    .help = 固定している間の指の形です。こぶしは拳頭で、指さしは指先で触れます。
pin-ease-in = イーズイン
    .help = 開始前に手足が近づく時間です。
pin-ease-out = イーズアウト
    .help = 終了後に手足が離れる時間です。
pin-arc = 弧の高さ
    .help = 行き帰りに手足を持ち上げる高さです。
pin-weights-left-hand = 左手
    .help = 左手がピンに従う割合です。
pin-weights-right-hand = 右手
    .help = 右手がピンに従う割合です。
pin-weights-left-foot = 左足
    .help = 左足がピンに従う割合です。
pin-weights-right-foot = 右足
    .help = 右足がピンに従う割合です。
posture-seated = 着席
    .help = どこまで腰を下ろしたかです。座面はアクターの位置の真上にあります。
posture-seat-height = 座面の高さ
    .help = 床から座面までの高さです。
posture-at-table = テーブルに向かう
    .help = 座っている間、手をテーブルに置き、その上で身振りをします。
posture-table-height = テーブルの高さ
    .help = 床から天板までの高さです。
posture-table-distance = テーブルまでの距離
    .help = 座面の中心からテーブルの縁までの距離です。
posture-crouch = しゃがみ
    .help = 足の位置はそのままで、ひざを曲げます。
posture-lean = 前傾
    .help = 腰から前に傾けます。負の値では後ろに反ります。
posture-head-tilt = 頭の傾き
    .help = うつむかせます。負の値では上を向きます。
posture-left-carry = 左手で持つ
    .help = マグカップを持つときのように、左手を体の前で水平に保ちます。
posture-right-carry = 右手で持つ
    .help = マグカップを持つときのように、右手を体の前で水平に保ちます。
posture-carry-width = 荷物の幅
    .help = 両手で抱える物の幅です。
prop-mark-position = 位置
    .help = 小道具の上での位置です。
prop-mark-rotation = 回転
    .help = 座る向き、または手の向きです。
action-kind-sit = 座る
action-kind-stand-up = 立ち上がる
action-kind-pick-up = 手に取る
action-kind-put-down = 置く
action-kind-hand-over = 手渡す
action-kind-slide = 滑らせて渡す
action-kind-drink = 飲む
action-kind-eat = 食べる
action-kind-read = 読む
action-kind-open = 開ける
action-kind-close = 閉める
action-kind-point = 指さす
action-kind-touch = 触れる
action-kind-grab = つかむ
action-kind-shake-hands = 握手する
action-kind-hold-hands = 手をつなぐ
action-kind-pat = 頭をなでる
action-kind-hug = 抱きしめる
action-kind-punch = 殴る
action-kind-kick = 蹴る
action-kind-slap = 平手打ち
action-kind-slash = 斬る
body-part-automatic = 自動
body-part-head = 頭
body-part-face = 顔
body-part-collar = 胸ぐら
body-part-shoulder = 肩
body-part-chest = 胸
body-part-stomach = 腹
body-part-arm = 腕
body-part-leg = 脚
reaction-flinch = のけぞる
reaction-fall = 倒れる
reaction-block = 受け止める
reaction-nothing = なし
handedness-automatic = 自動
handedness-left = 左
handedness-right = 右
limb-left-hand = 左手
limb-right-hand = 右手
limb-left-foot = 左足
limb-right-foot = 右足
prop-mark-kind-seat = 座面
prop-mark-kind-grip = 持ち手

## Ending

ending-loop = ループ
ending-hold = 最後のポーズを保持
ending-release = フェードアウト
ending-natural = 自動

## Overlay

speed-ramp-start = 開始
    .help = カットの先頭から数えます。
speed-ramp-length = 長さ
    .help = カットの長さが合わせて変わり、後ろにあるものも一緒に動きます。
speed-ramp-speed = 速度
    .help = 体、小道具、髪、エフェクトの速さです。0でヒットストップになります。ボイス、効果音、カメラは実時間のままです。
speed-ramp-ease-in = イーズイン
    .help = この速度になるまでのフレーム数です。
speed-ramp-ease-out = イーズアウト
    .help = 通常の速度に戻るまでのフレーム数です。
pose-hold-start = 開始
    .help = ポーズを止めるフレームです。カットの先頭から数えます。
pose-hold-length = 長さ
    .help = モーションは見えないまま進み、止めが終わるとそこへ追いつきます。
overlay-text = テキスト
    .help = テロップです。｜漢字《かんじ》でルビを振れます。
overlay-picture = 画像
    .help = テキストの下に敷くPNG、JPEG、WebPのいずれかのファイルです。
overlay-start = 開始
    .help = カットの先頭から数えます。
overlay-length = 長さ
    .help = 後ろのカットにまたがってもかまいません。
overlay-across = 位置X
    .help = 中心の位置です。-1が左端、1が右端です。
overlay-up = 位置Y
    .help = 中心の位置です。-1が下端、1が上端です。
overlay-size = サイズ
    .help = 1では、文字は画面の短辺の1/10の大きさになり、画像は画面にちょうど収まります。
overlay-color = 文字色
    .help = 文字の色です。
overlay-opacity = 不透明度
    .help = ショットを覆い隠す度合いです。
overlay-fade-in = フェードイン
    .help = 現れるまでの時間です。
overlay-fade-out = フェードアウト
    .help = 消えるまでの時間です。

## SoundClip

sound-clip-cue = 指示
    .help = 台本に書かれた、鳴らしたい音の内容です。クリップの名前になります。
sound-clip-file = ファイル
    .help = WAV、AIFF、FLAC、MP3、M4A、Ogg、Opusのいずれかのファイルです。
sound-clip-start = 開始
    .help = カットの先頭から数えます。音楽の場合はシーンの先頭からです。
sound-clip-length = 長さ
    .help = 0ではファイルの終わりまで、ループする場合はシーンの終わりまで続きます。
sound-clip-offset = 開始オフセット
    .help = ファイルのこの位置から再生します。
sound-clip-gain = ゲイン
    .help = 元のファイルからの音量の増減です。-6でレベルが半分になります。
sound-clip-fade-in = フェードイン
    .help = 設定した音量に達するまでの時間です。
sound-clip-fade-out = フェードアウト
    .help = この音またはシーンが終わる前に、音が消えていく時間です。
sound-clip-loops = ループ
    .help = ファイルの終わりに達すると、先頭から繰り返します。

## Crowd

crowd-shape = 配置
    .help = 平らな地面か、段になった観客席かを選びます。
crowd-count = メンバー
    .help = 人数です。
crowd-width = 幅
    .help = 左右の広がりです。
crowd-depth = 奥行き
    .help = 前後の広がりです。
crowd-round = 円形
    .help = エリアを楕円にします。
crowd-clearing = 中央の空き
    .help = 中央に空けるスペースの半径です。
crowd-rise = 段差
    .help = 観客席の1列ごとの高さの差です。
crowd-facing = 向き
    .help = メンバーが向く方向です。
crowd-seed = ランダムシード
    .help = 数値を変えると、すべてを割り振り直します。
crowd-tints = 色の個体差
    .help = メンバーの色や身長のばらつきです。
crowd-dyes = 色相の個体差
    .help = 髪や服の色相のばらつきです。濃い色の肌にも影響します。
crowd-speed = 速度
    .help = モーション1周の再生速度です。
crowd-tempo = 再生速度
    .help = モーションを繰り返す頻度です。1周が終わるより早い場合は、そのまま続けて繰り返します。
crowd-spread = ばらつき
    .help = メンバーごとの速度とテンポのばらつきです。
crowd-stagger = 開始のずれ
    .help = 開始時間のずれの大きさです。0では一斉に始まります。
crowd-full-within = フル表示の距離
    .help = これより近いメンバーは完全なモデルで表示します。距離は45mmレンズが基準です。
crowd-reduced-within = 簡易表示の距離
    .help = 続いてこの距離までは、毎秒8ポーズのモデルで表示します。
crowd-baked-within = ベイクの距離
    .help = 続いてこの距離までは頂点アニメーション、その先はインポスターで表示します。
crowd-most-models = モデル数の上限
    .help = 視界内で近い順にこの数だけを、インポスター以外で表示します。

## Imposters

imposters-cameras = カメラ数
    .help = キャラクターを囲む視点の数です。
imposters-poses = ポーズ数
    .help = モーション1周あたりの画像の枚数です。
imposters-pitch = 俯角
    .help = カメラが見下ろす角度です。
imposters-distance = 距離
    .help = 身長1.5mのキャラクターを基準にしたカメラの距離です。
imposters-position = 位置
    .help = カメラの輪とその注視点を、キャラクターの中心からずらします。
imposters-tile = タイル
    .help = 画像1枚の辺の長さです。

## CrowdShape

crowd-shape-area = エリア
crowd-shape-stand = 観客席

## Facing

facing-forwards = 前方
facing-middle = 中央
facing-anywhere = ランダム

## Cut

cut-name = 名前
    .help = カットを見分けるための短い名前です。
cut-length = 長さ
    .help = カットを短くしても、終了位置より後ろの内容は残ります。
cut-notes = メモ
    .help = 絵コンテ用です。画面には表示されません。
cut-cutaway = 壁を外す
    .help = このカットだけ、カメラと被写体の間の壁を外します。狭い部屋の外から撮影できます。
cut-condition = 条件
    .help = この条件が成り立たない場合、ストーリーはこのカットを飛ばします。例：`brave`、`not brave`、`route = forest`、`route != forest`
cut-then = 次の行き先
    .help = カットが終わったあとのストーリーの行き先です。

## Light

light-heading = 方位
    .help = 光が差す方向です。0はステージの正面です。Komaのルックでは地面の影だけが動きます。
light-elevation = 仰角
    .help = 地平線から見たライトの高さです。
light-color = 色
    .help = ライトの色です。
light-brightness = 明るさ
    .help = 1では、環境光と合わせてテクスチャが描かれたとおりの色になります。
light-ambient = 環境光
    .help = 空からの光です。影を明るくします。
light-shadow = 地面の影
    .help = 地面に落ちるアクターの影の濃さです。

## Place

place-position = 位置
    .help = アクターの足元の位置です。
place-rotation = 回転
    .help = Yでアクターの向きを変え、XとZで傾けます。
place-scale = スケール
    .help = 1でモデル本来の大きさです。
place-grounded = 接地
    .help = 位置から1段以内にある地面に立ち、坂や階段に沿って動きます。浮いているものや吊るすものではオフにします。
place-visible = 表示
    .help = 非表示のアクターもセリフを話せます。

## Effect

effect-seconds = 長さ
    .help = 放出を続ける時間です。キューに長さがある場合はそちらを使います。
effect-home = 初期位置
    .help = カットに追加したときに置かれる場所です。

## Emitter

emitter-name = 名前
    .help = エフェクト内でのパーツの名前です。
emitter-shape = 形状
    .help = 各パーティクルの形です。
emitter-model = モデル
    .help = glTFまたはFBXのメッシュです。
emitter-size = サイズ
    .help = カーブを適用する前のパーティクルの幅です。
emitter-proportions = 比率
    .help = 自身の軸に沿って引き伸ばします。
emitter-turn = 回転
    .help = 向きです。カメラに向ける場合はZだけが有効です。
emitter-spin = スピン
    .help = 回転の速さです。
emitter-tumbles = ランダム回転
    .help = それぞれがランダムな角度で始まり、ばらばらに回転します。
emitter-faces-camera = ビルボード
    .help = カメラの位置にかかわらず、画面のほうを向きます。
emitter-stretch = 尾の長さ
    .help = カメラに向ける場合、移動量に応じてこの分だけ引き伸ばします。
emitter-start = 開始
    .help = 最初のパーティクルが出る時間です。
emitter-count = 同時放出数
    .help = 一度に出る数です。
emitter-rate = 発生レート
    .help = 1秒あたりの放出回数です。0では1回だけ放出します。
emitter-warm = プリウォーム
    .help = 雨のように、ずっと続いていた状態から始まります。
emitter-life = 寿命
    .help = 0ではエフェクトと同じだけ続き、エフェクトと一緒に動きます。
emitter-variety = 個体差
    .help = パーティクルの寿命、サイズ、速度のばらつきです。
emitter-fade-out = フェードアウト
    .help = パーツ全体がこの時間をかけて薄れ、エフェクトの終了時に消えます。
emitter-offset = 位置
    .help = パーティクルが発生する位置です。
emitter-area = 発生範囲
    .help = その位置に置くボックスの大きさです。この中のどこからでも発生します。
emitter-velocity = 初速
    .help = すべてに共通の速度（m/秒）です。
emitter-burst = 拡散
    .help = それぞれが別々の方向へ飛ぶ、軸ごとの速度（m/秒）です。
emitter-gravity = 重力
    .help = 加速度（m/秒²）です。マイナスでは上昇します。
emitter-drag = 抵抗
    .help = 減速の速さです。
emitter-flies = ターゲットへ飛ぶ
    .help = 寿命が尽きるときにキューのターゲットに届きます。
emitter-arc = 弧
    .help = 途中で上がる高さです。
emitter-shake = 揺れ
    .help = ぶれの大きさです。
emitter-jolt = カメラの揺れ
    .help = 不透明度に応じてカメラを揺らします。
emitter-mixing = ブレンドモード
    .help = 背後のものとの合成方法です。
emitter-picture = テクスチャ
    .help = 指定がなければ無地になります。
emitter-color = 色
    .help = 発生時に画像に乗算する色です。
emitter-end-color = 終了時の色
    .help = 寿命の終わりに画像に乗算する色です。
emitter-glow = 明るさ
    .help = 1を超えるとブルームがかかります。ゆがみの場合はその強さです。
emitter-heat = 白い芯
    .help = 画像の最も白い部分を白いまま残します。
emitter-hue = 色相シフト
    .help = 色相を回転させます。
emitter-hue-spread = 色相のばらつき
    .help = パーティクルごとに、最大でこの分だけさらに色相を回転させます。
emitter-mask = マスク
    .help = これが暗い部分や透明な部分で画像を消します。スクロールはしません。
emitter-matcap = マットキャップ
    .help = メッシュに陰影を付ける球の画像です。
emitter-lit = ライティング
    .help = シーンの光と陰の影響を受けます。
emitter-two-sided = 両面
    .help = メッシュを裏側や内側からも表示します。
emitter-projected = スクリーン投影
    .help = 画像は画面に平らに固定され、形状はそれをのぞく窓になります。
emitter-dissolves = ディゾルブ
    .help = ノイズがディゾルブのカーブを下回る部分から消えていきます。
emitter-in-front = 最前面
    .help = メッセージウィンドウも含め、すべての手前に描画します。
emitter-columns = シートの列数
    .help = 画像を、左上から順にフレームが並んだシートとして扱います。
emitter-rows = シートの行数
    .help = フレームの行数です。
emitter-sheet-rate = シートの速度
    .help = 1秒あたりのフレーム数です。0では寿命の間にシートを1回再生します。
emitter-scroll-across = スクロールX
    .help = 1秒あたりに進む量です。画像の幅が1です。
emitter-scroll-up = スクロールY
    .help = 1秒あたりに進む量です。画像の高さが1です。
emitter-dissolves-actor = アクターを消す
    .help = エフェクトが付いたアクターが、ディゾルブのカーブに従って消えていきます。

## Home

home-feet = アクターの足元
home-chest = アクターの胸
home-hand = アクターの手
home-world = ワールド原点
home-within = ほかのエフェクト内のみ

## Shape

shape-card = 板
shape-disc = 地面の板
shape-arc = 弧
shape-ring = リング
shape-tube = 円柱
shape-ball = 球
shape-shard = 破片
shape-model = メッシュ
shape-screen = 画面全体
shape-nothing = なし

## Mixing

mixing-add = 加算
mixing-alpha = アルファブレンド
mixing-distort = 画面をゆがめる
mixing-invert = 画面を反転

## Features

features-blinks = まばたき
    .help = 1分あたりのまばたきの回数です。頭を大きく回すと増えます。0の場合は「目閉じ」にキーを打って手動でまばたきさせます。
features-darts = 目の微動
    .help = 目の小さくすばやい動きです。
features-mouth-style = リップシンク
    .help = 段階的にすると、口は閉じ、半開き、開きの3段階になり、変化は毎秒12回までになります。
features-mouth-size = 口の開き
    .help = 話すときに口を開く大きさです。
features-duck = 表情の口を抑制
    .help = 話している間、表情の口の形を抑える度合いです。
features-brows-side = 眉の左右
    .help = 1ではキャラクターの左眉だけ、-1では右眉だけが動きます。
features-eyes-side = 目の左右
    .help = 1ではキャラクターの左目だけ、-1では右目だけが動きます。
features-mouth-side = 口の左右
    .help = 1では口の左側だけ、-1では右側だけが動きます。

## FaceExpression

face-expression-name = 名前
    .help = 表情の名前です。

## FaceBind

face-bind-weight = ウェイト
    .help = チャンネルが1のときの適用量です。

## FaceMap

face-map-extras-height = 漫符の高さ
    .help = 頬染めや涙などの漫符を顔の上のほうへ動かします。
face-map-extras-size = 漫符のサイズ
    .help = 漫符を広げたり寄せたりします。

## FacePart

face-part-brows = 眉
face-part-eyes = 目
face-part-mouth = 口
face-part-extras = 漫符

## Channel

channel-brows-up = 眉上げ
channel-brows-angry = 怒り眉
channel-brows-sad = 困り眉
channel-eyes-closed = 目閉じ
channel-eyes-smile = 笑い目
channel-eyes-wide = 見開き
channel-eyes-narrow = 細目
channel-eyes-angry = 怒り目
channel-eyes-sad = 悲しい目
channel-pupils-small = 瞳小
channel-eyes-dull = ハイライト消し
channel-look-left = 視線左
channel-look-right = 視線右
channel-look-up = 視線上
channel-look-down = 視線下
channel-mouth-smile = 口角上げ
channel-mouth-frown = 口角下げ
channel-mouth-wide = 口横広げ
channel-mouth-small = 口すぼめ
channel-a = 口「あ」
channel-i = 口「い」
channel-u = 口「う」
channel-e = 口「え」
channel-o = 口「お」
channel-blush = 頬染め
channel-tears = 涙
channel-sweat = 汗
channel-anger = 怒りマーク
channel-gloom = 青ざめ

## MouthStyle

mouth-style-smooth = なめらか
mouth-style-stepped = 段階的

## MouthShape

mouth-shape-a = A
mouth-shape-i = I
mouth-shape-u = U
mouth-shape-e = E
mouth-shape-o = O
mouth-shape-closed = 閉じる

## Shading

shading-koma-look = Komaのルック
    .help = オフにすると、モデルを作者の設定どおりに描画します。
shading-light-turn = ライトの回転
    .help = このアクターのライトだけを、画面上で反時計回りにずらします。
shading-light-tilt = ライトを傾ける
    .help = このアクターのライトだけをカメラから遠ざかる向きにずらし、陰を増やします。
shading-tint = ライトの色味
    .help = このアクターに当たる光の色だけを変えます。
shading-shade = 陰
    .help = マットキャップの陰の濃さです。
shading-flatten = 顔の平坦化
    .help = 顔がカメラを向いているものとして陰影を付け、鼻や口まわりのむらをなくします。
shading-nose = 鼻の線
    .help = 平坦化した顔の鼻を1本の線で描きます。
shading-cartoon = トゥーンマップ
    .help = マテリアルのトゥーンマップを適用する強さです。
shading-outline = 輪郭線
    .help = 画面の高さに対する線の太さの割合です。
shading-brows = 眉の透過
    .help = アクター自身の髪越しに眉が透けて見える度合いです。
shading-eyes = 目の透過
    .help = アクター自身の髪越しに目が透けて見える度合いです。
shading-rim = リムライト
    .help = メインライトと反対側の縁に入る細い光です。
shading-rim-color = リムの色
    .help = リムライトの色です。

## Matcap

matcap-angle = ライトの角度
    .help = 画面上でのライトの方向です。0が右、90が上です。
matcap-tilt = ライトの傾き
    .help = 0でカメラ側から、90で横から、180で後ろから照らします。
matcap-lit = 明部の色
    .help = 光が当たる部分の色です。
matcap-shade = 1影の色
    .help = 1段目の陰の色です。
matcap-shade-edge = 1影の境界
    .help = 大きくすると1影が増えます。
matcap-deep = 2影の色
    .help = 2段目の、より濃い陰の色です。
matcap-deep-edge = 2影の境界
    .help = 大きくすると2影が増えます。
matcap-softness = やわらかさ
    .help = 色の境界をぼかします。
matcap-gain = ゲイン
    .help = すべての色、または画像に乗算します。
matcap-highlight = ハイライト
    .help = ハイライトの明るさです。キャラクターライトでは髪に入ります。
matcap-highlight-size = ハイライトの幅
    .help = ハイライトの太さです。
matcap-highlight-stretch = 引き伸ばし
    .help = ハイライトを横に伸ばし、点から輪へ変化させます。
matcap-picture = 画像
    .help = 各色とハイライトの代わりに使う球の画像です。

## MaterialLook

material-look-outline = 輪郭線
    .help = アクターの輪郭線の太さに乗算します。0では描画しません。
material-look-own-ink = 色を個別に指定
    .help = オフにすると、輪郭線は隣接する面を暗くした色になります。
material-look-ink = 輪郭線の色
    .help = マテリアルの色を個別に指定するときに使います。
material-look-shine = 光沢
    .help = 鎧など、髪以外のマテリアルにマットキャップのハイライトを付けます。
material-look-cartoon-map = トゥーンマップ
    .help = 白は何も変えません。赤を減らすと常に陰になり、緑を減らすとハイライトが消え、青を減らすと線が描かれます。

## Look

look-name = 名前
    .help = ルックの名前です。
look-blend = ブレンドモード
    .help = 乗算は色を付けて暗くし、加算は光らせます。
look-drain = 脱色
    .help = 先にキャラクター本来の色をグレーにします。
look-wash = 色の均一化
    .help = 先にキャラクター本来の色を淡い1色に近づけます。
look-dim = 減光色
    .help = 先にキャラクターに乗算し、白い部分でも加算した光が見えるようにします。
look-speckle = まだら
    .help = 表面を石のようなまだら模様にします。
look-ink-amount = 輪郭線の変化
    .help = 輪郭線をルックの色に近づける度合いです。
look-ink = 輪郭線の色
    .help = このルックでの輪郭線の色です。

## Role

role-face = 顔
role-brow = 眉
role-eye = 目
role-mouth = 口
role-hair = 髪
role-skin = 肌
role-cloth = 布

## Blend

blend-multiply = 乗算
blend-add = 追加

## Named tracks

track-weight = ウェイト
    .help = 適用する強さです。
track-node-move = 移動
    .help = ファイルでの位置から、セットの軸に沿って動かす量です。
track-node-turn = 回転
    .help = 回転の軸のまわりに回す量です。
track-node-shown = 表示
    .help = このカット以降、表示するかどうかです。
track-bone-scale = スケール
    .help = ボーンを、その先にあるものごと大きく、または小さく描きます。持っている物の大きさは変わりません。
track-turn = 回転
    .help = Tポーズの軸を基準にモーションに加算します。Xが左、Yが上、Zが前です。
track-hips-shift = 腰の移動
    .help = 足を接地したまま腰を動かします。単位は脚の長さの1/100で、Xが左、Yが上、Zが前です。

## Post

post-blur = ぼかし
    .help = ピント位置より手前や奥をぼかします。
post-focus = ピントの対象
    .help = 頭にピントを合わせるアクターです。指定がなければカメラのターゲットに合わせます。
post-focus-depth = ピントの深さ
    .help = ピントが合う範囲の奥行きです。
post-bloom = ブルーム
    .help = 明るい部分を光らせます。
post-bloom-threshold = ブルームのしきい値
    .help = 光り始める明るさです。白が1です。
post-bloom-spread = ブルームの半径
    .help = 光が届く範囲です。
post-exposure = 露出
    .help = 単位は段です。1で明るさが2倍になります。
post-contrast = コントラスト
    .help = 階調を中間のグレーから遠ざけたり、近づけたりします。
post-saturation = 彩度
    .help = -1で画面がグレーになります。
post-tint = 色味
    .help = 画面に色味の色を乗算します。
post-tint-color = 色味の色
    .help = 色味が最大のとき、白がこの色になります。
post-lut = LUT
    .help = .cubeファイル、または帯状か格子状のPNGです。ほかの色調整のあとに適用します。
post-lut-weight = LUTの強さ
    .help = LUTを適用する強さです。
post-aberration = 色収差
    .help = 画面の端に向かって、赤と緑を青からずらします。
post-aberration-edge = 四隅の色収差
    .help = 四隅に近づくほど急に強くなる色収差です。
post-vignette = ビネット
    .help = 画面の周辺を暗くします。
post-vignette-color = ビネットの色
    .help = 周辺に付ける色です。
post-vignette-size = ビネットのサイズ
    .help = ビネットがかからない範囲を、四隅に向かってどこまで取るかを指定します。
post-vignette-softness = ビネットの柔らかさ
    .help = ビネットがかかりきるまでの幅です。
post-noise = フィルムグレイン
    .help = フレームごとに変わるフィルムグレインです。
post-scratches = フィルム傷
    .help = 古いフィルムのような暗い縦線です。
post-scratch-intensity = 傷の少なさ
    .help = 傷が現れるノイズのしきい値です。大きくすると傷が減ります。
post-scratch-smooth = 傷の幅
    .help = 傷1本ごとのぼけ具合と幅です。
post-scratch-drift = 傷の横移動
    .help = 傷が横に動く速さです。
post-scratch-flicker = 傷のちらつき
    .help = 傷が現れたり消えたりする速さです。
post-letterbox = レターボックス
    .help = 画面の高さに対して、黒帯1本が占める割合です。
post-fade = フェード
    .help = 字幕を除いた画面を、指定した色へフェードします。
post-fade-color = フェードの色
    .help = フェード先の色です。

## Character

character-name = 名前
    .help = アセットパネルでのキャラクターの名前です。
character-model = モデル
    .help = VRM、glTF、GLB、FBXのいずれかのファイルです。別のファイルを選ぶと、このキャラクターを演じるすべてのアクターが差し替わります。

## Motion

motion-name = 名前
    .help = タイムラインでのモーションの名前です。
motion-file = ファイル
    .help = VRMA、FBX、BVH、glTFのいずれかのファイルです。

## Spring

spring-stiffness = 硬さ
    .help = 元の形に戻る力の強さです。
spring-drag = 抵抗
    .help = 揺れが収まる速さです。
spring-gravity = 重力
    .help = 垂れ下がる度合いです。
spring-radius = 衝突半径
    .help = 体との間に保つ距離です。

## SavedPose

saved-pose-name = 名前
    .help = ポーズの名前です。

## Scene

scene-name = 名前
    .help = エディターとコマンドラインで使うシーンの名前です。
scene-width = 幅
    .help = 画面の幅です。
scene-height = 高さ
    .help = 画面の高さです。
scene-solid = セットの当たり判定
    .help = アクターはセットの上に立って障害物をよけ、ショットは遮られない位置を探します。オフにすると、セットはただの絵になります。
scene-rate = フレームレート
    .help = 1秒あたりのフレーム数。変更しても、カットとキーの秒数は保たれます。
format1-scene-width = 幅
    .help = 画面の幅です。
format1-scene-height = 高さ
    .help = 画面の高さです。
format1-scene-rate = フレームレート
    .help = 1秒あたりのフレーム数。

## Actor

actor-name = 名前
    .help = このアクターのセリフの上に表示されます。
actor-is-prop = 小道具
    .help = 小道具はセリフの話者の候補にならず、全員を配置するときにも除外されます。
actor-is-solid = 当たり判定
    .help = ほかのアクターがよけて歩きます。カーテンや幽霊ではオフにします。
actor-is-player = プレイヤー
    .help = プレイモードでこのアクターを操作します。指定がなければ、ツリーを持たない最初のアクターを操作します。

## Set

stage-group-name = 名前
    .help = アウトライナーに表示されるグループの名前です。
set-layout-position = 位置
    .help = 背景モデルの原点の位置です。アクターはワールドの原点のまわりに立ちます。
set-layout-rotation = 回転
    .help = アクターが立つ場所を中心に、背景モデルを回します。
set-layout-scale = スケール
    .help = ファイルの1単位が何メートルかを表します。センチメートルなら0.01です。
set-node-hidden = 非表示
    .help = シーン全体で取り除きます。描かれず、障害物にもなりません。
set-node-solidity = 当たり判定
    .help = 人が上に立ったり、よけて歩いたりするかどうかです。草や葉、光の筋は自動で対象外になります。
set-node-hinge = 回転の軸
    .help = 回転の中心です。原点が別の場所にあるドアでは、端を選びます。
set-mark-kind = 種類
    .help = マークが表すものです。
solidity-automatic = 自動
solidity-solid = あり
solidity-not-solid = なし
hinge-origin = 原点
hinge-middle = 中心
hinge-first-edge = 片方の端
hinge-second-edge = 反対の端
mark-kind-place = 立ち位置
mark-kind-seat = 座席
mark-kind-door = 出入口
mark-kind-interest = 見どころ
set-model = 背景モデル
    .help = アクターが立つ場所のモデルです。スケールと立ち位置はKomaが提案します。
set-daylight = 日光
    .help = すべてのカットのライトに色を付けます。アクターにも背景モデルにも影響します。
set-tint = セットの色味
    .help = 背景モデルと地面だけに色を付け、アクターを際立たせます。
set-lamps = ランプ
    .help = 背景モデルのうち、名前がLampで始まるマテリアルを光らせます。
set-sky = 空
    .help = 真上の空の色です。
set-haze = 低い空
    .help = 地平線の少し上の空の色です。
set-horizon = 地平線
    .help = 地平線での空と遠くの地面の色です。
set-clouds = 雲
    .help = 雲が積み上がる高さです。
set-cloud-light = 雲の明部
    .help = 雲の日が当たる側の色です。
set-cloud-shade = 雲の陰
    .help = 雲の日が当たらない側の色です。
set-stars = 星
    .help = 星の明るさです。
set-orb = 太陽／月
    .help = 空に浮かぶ、光をまとった円の大きさです。
set-orb-color = 天体の色
    .help = 太陽または月の色です。
set-orb-heading = 天体の方位
    .help = 天体のある方向です。180はステージの後方です。
set-orb-height = 天体の高度
    .help = 地平線からの高さです。
set-ground-shown = 地面を表示
    .help = 高さ0に平らな地面を描画します。
set-ground = 地面
    .help = 地面の色です。
set-tiles = タイル
    .help = 地面の1m四方のタイルの濃さです。
set-lut = LUTを設定
    .help = 背景モデル、地面、空の色を調整します。キャラクターには影響しません。
set-lut-weight = LUTの強さ
    .help = セットのLUTを適用する強さです。
set-fog = フォグ
    .help = フォグの奥行きの位置で覆い隠す度合いです。
set-fog-color = フォグの色
    .help = 遠くのものに付く色です。
set-fog-start = フォグの開始距離
    .help = カメラからこの距離までは、フォグがかかりません。
set-fog-depth = フォグの奥行き
    .help = 開始距離から、「フォグ」で指定した濃さになるまでの距離です。
set-cloud-shadows = 影の割合
    .help = セットのうち、雲の影に入る部分の割合です。
set-cloud-shadow-color = 影の色
    .help = 雲の下でセットに乗算する色です。
set-cloud-size = 影のサイズ
    .help = 影1つの幅です。
set-cloud-speed = 影の速度
    .help = 地面を流れる速度（m/秒）です。
set-room-depth = 部屋の奥行き
    .help = 名前に`window`を含むマテリアルに、この奥行きの部屋を表示します。0では表示しません。
set-room = 部屋
    .help = キューブマップです。十字の展開図か、6枚の画像のうちの1枚を指定します。指定がなければ内蔵のものを使います。
set-window = 窓の画像
    .help = 窓ガラスごとに重ねる画像で、透明な部分から部屋が見えます。指定がなければカーテンになります。
set-picture = 背景画
    .help = 空の代わりに表示する画像です。画面全体を埋めます。
set-panorama = パノラマ
    .help = 背景画がステージを取り囲み、カメラを回しても動かなくなります。

## Scenery

scenery-variant = バリエーション
    .help = セットそのものの代わりに使う、シーンのバリエーションまたは時間帯です。
scenery-fog = フォグ
    .help = セットのフォグに乗算します。
scenery-cloud-shadows = 雲の影
    .help = 雲の影の割合に乗算します。
scenery-lamps = ランプ
    .help = ランプと窓の明るさに乗算します。
scenery-grade = LUTを設定
    .help = LUTのウェイトに乗算します。

## Transition

transition-style = トランジション
    .help = 前のカットからこのカットへの切り替え方です。
transition-length = 長さ
    .help = トランジションの長さです。
transition-angle = 方向
    .help = 0で左から右へ、90で上から下へワイプします。
transition-color = 色
    .help = フェードの途中で経由する色です。

## TransitionStyle

transition-style-cut = カットつなぎ
transition-style-dissolve = ディゾルブ
transition-style-fade = フェード
transition-style-wipe = ワイプ
transition-style-flash = フラッシュ

## Node

node-comment = コメント
    .help = ノードの横に表示されます。
node-disabled = 無効
    .help = 配下のノードも含めてスキップされます。

## BoardKey

board-key-holds = 型
    .help = キーの使い方をこの型で検査します。ゲーム独自の型には「任意」を使います。
board-key-initial = 初期値
    .help = 数値、trueかfalse、テキスト、`x;y;z`、アクター名のいずれかです。`player`は操作中のアクターを表します。

## Sensor

sensor-kind = 種類
    .help = 書き込む内容です。
sensor-reach = 範囲
    .help = 感知する距離、またはゾーンの半径です。
sensor-angle = 視野角
    .help = 視界全体の角度です。
sensor-center = 中心
    .help = ゾーンの位置です。
sensor-button = ボタン
    .help = 押している間、フラグがオンになります。

## Declared

declared-role = 役割
    .help = ゲームが登録するまでは、アクションや条件は成功します。

## Port

port-name = ポート
    .help = ポートの名前です。英字で始め、英字、数字、アンダースコアを続けます。
port-direction = 方向
    .help = 書き込むポートにはキーを指定する必要があります。
port-help = ヘルプ
    .help = ツールチップに表示されます。

## Controls

controls-speed = 走る速さ
    .help = 1秒あたりのメートル数です。0ならキャラクター本来の速さになります。
controls-strike = 攻撃モーション
    .help = 内蔵モーションまたはプロジェクトのモーションの名前です。
controls-lands-at = 命中までの時間
    .help = モーションの中で攻撃が当たる時点です。
controls-reach = 範囲
    .help = この距離内の全員に当たります。
controls-key = 変更するキー
    .help = 攻撃で変化する、相手のブラックボードの数値です。
controls-amount = 変化量
    .help = その数値に加算する値です。

## KeyType

key-type-number = 数値
key-type-flag = フラグ
key-type-text = テキスト
key-type-vector = ベクトル
key-type-actor = アクター
key-type-any = 任意

## SensorKind

sensor-kind-position = 位置
sensor-kind-range = 範囲
sensor-kind-sight = 視界
sensor-kind-zone = トリガーゾーン
sensor-kind-input = プレイヤー入力

## Button

button-move = 移動
button-strike = 攻撃
button-confirm = 決定
button-cancel = キャンセル

## NodeRole

node-role-action = アクション
node-role-condition = 条件
node-role-control = 制御
node-role-decorator = デコレーター
node-role-sub-tree = サブツリー

## PortDirection

port-direction-input = 入力
port-direction-output = 出力
port-direction-in-out = 入出力
port-direction-bidirectional = 双方向

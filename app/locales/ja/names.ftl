## Assets

asset-hina = ヒナ
asset-ren = レン
asset-mio = ミオ
asset-idle = 待機
asset-arms-crossed = 腕組み
asset-hand-on-hip = 腰に手
asset-talk = 会話
asset-explain = 説明
asset-insist = 力説
asset-think = 考える
asset-laugh = 笑い
asset-nod = うなずく
asset-shake-head = 首を振る
asset-bow = お辞儀
asset-wave = 手を振る
asset-point = 指さす
asset-shrug = 肩をすくめる
asset-startled = びっくり
asset-cheer = 歓声
asset-walk = 歩く
asset-run = 走る
asset-walk-left = 左へ歩く
asset-walk-right = 右へ歩く
asset-turn-left = 左を向く
asset-turn-right = 右を向く
asset-sit-down = 腰を下ろす
asset-sit = 座る
asset-stand-up = 立ち上がる
asset-sword-ready = 剣を構える
asset-sword-swing = 剣を振る
asset-hit = ヒット
asset-fall = 倒れる
asset-town = 町の広場
asset-tavern = 酒場
asset-hilltop = 丘の上
asset-table = テーブル
asset-chair = 椅子
asset-stool = スツール
asset-bench = ベンチ
asset-barrel = 樽
asset-crate = 木箱
asset-chest = 宝箱
asset-lamp-post = 街灯
asset-signpost = 道しるべ
asset-tree = 木
asset-bush = 茂み
asset-rock = 岩
asset-sword = 剣
asset-staff = 杖
asset-mug = マグカップ
asset-book = 本
asset-lantern = ランタン
asset-apple = リンゴ
asset-flag = フラグ
asset-glass = ガラス板

## Expressions

expression-neutral = 通常
expression-smile = 笑顔
expression-laugh = 笑い
expression-angry = 怒り
expression-rage = 激怒
expression-sad = 悲しみ
expression-crying = 泣き
expression-surprised = 驚き
expression-afraid = おびえ
expression-troubled = 困り
expression-embarrassed = 照れ
expression-smug = ドヤ顔
expression-disgusted = 嫌悪

## Looks

look-frozen = 凍結
look-heavy-metal = 鋼鉄化
look-petrified = 石化
look-fire-glow = 炎の照り返し
look-moonlight = 月明かり
look-backlight = 逆光

## Times of day

time-noon = 昼
time-dusk = 夕暮れ
time-night = 夜

mark-back = 奥
mark-bar = カウンター
mark-bar-stool = カウンター席
mark-behind-the-bar = カウンターの中
mark-bench = ベンチ
mark-centre = 中央
mark-chair = 椅子
mark-clock-tower = 時計塔
mark-door = 扉
mark-fountain = 噴水
mark-front = 手前
mark-hearth = 暖炉
mark-outside = 外
mark-signpost = 道しるべ
mark-stall = 屋台
mark-stool = 丸椅子
mark-street = 通り
mark-tree = 木
mark-view = 見晴らし
mark-window = 窓

## Effects and their parts

effect-slash = 斬撃
effect-blade = 刃
effect-echo = 残像
effect-glints = きらめき
effect-hit-spark = ヒットスパーク
effect-halo = 光輪
effect-star = 星
effect-ring = リング
effect-sparks = 火花
effect-aura = オーラ
effect-circle = 魔法陣
effect-flames = 炎
effect-motes = 光の粒
effect-glow-on-the-actor = アクターの照り返し
effect-fireball = 火の玉
effect-ball = 球
effect-fire-trail = 炎の軌跡
effect-embers = 火の粉
effect-explosion = 爆発
effect-smoke = 煙
effect-fire = 火
effect-flash = フラッシュ
effect-glow-on-the-target = ターゲットの照り返し
effect-shock-wave = 衝撃波
effect-air = 空気のゆがみ
effect-crown = 噴き上がり
effect-stones = 小石
effect-dust = 土ぼこり
effect-puffs = 土煙
effect-puff = 小さな煙
effect-petals = 花びら
effect-rain = 雨
effect-drops = しずく
effect-near-drops = 手前の雨粒
effect-splash = 水しぶき
effect-ripple = 波紋
effect-dissolve = ディゾルブ
effect-the-actor = アクター
effect-barrier = バリア
effect-night-sky = 夜空
effect-shell = 外殻
effect-fireworks = 花火
effect-shells = 花火玉
effect-peony = 牡丹
effect-stars = 星
effect-heart = 芯
effect-willow = 柳
effect-fronds = しだれ
effect-crackle = パチパチ
effect-speed-lines = 集中線
effect-lines = セリフ
effect-impact-frame = インパクトフレーム
effect-negative = ネガ
effect-ink = 墨

## The renderer's passes

pass-subtitles = 字幕
pass-resolve = リゾルブ
pass-particles = パーティクル
pass-behind = 背後のコピー
pass-particles-in-front = 最前面パーティクル
pass-shadow = 影
pass-skinning = スキニング
pass-probe = プローブ
pass-shrink-for-blur = ぼかし用の縮小
pass-blur = ぼかし
pass-mix-blur = ぼかしの合成
pass-bright-parts = 高輝度の抽出
pass-halve = 1/2縮小
pass-widen = 光の拡散
pass-scene = シーン
pass-titles = テロップ
pass-transition = トランジション
pass-effects = エフェクト

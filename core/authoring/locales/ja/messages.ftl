## Direct

script-unknown-manner = 「{ $manner }」はKomaが認識できる感情やしぐさではないため、カットのメモに残します
script-line-gone = 「{ $words }」は台本からなくなりました。カットが編集されているため、削除せず無効にします
script-line-edited = このセリフはエディターでも変更されているため、エディター側の文を残します
script-translation-edited = { $language }の翻訳はプロジェクト側でも変更されているため、プロジェクトの翻訳を残します
script-scene-deleted = このシーンはエディターで削除されているため、作り直しません
script-voice-unreadable = ボイスを再生できないため、セリフの長さは読む時間から決めます：{ $cause }
script-cue-gone = 「{ $words }」は台本からなくなりましたが、クリップが編集されているため残します
script-scene-gone = シーン「{ $scene }」は台本からなくなりましたが、編集されているため残します

## Edit

key-name-invalid = キーの名前は文字で始め、文字、数字、アンダースコアだけを使ってください。ツリーの予約語は使えません。
enum-name-invalid = 「{ $name }」は列挙値の名前に使えません。名前は文字で始め、文字、数字、アンダースコアだけを使い、ツリーの予約語は避けてください。
enum-name-taken = { $name }という名前の列挙値またはキーがすでにあります。
key-name-taken = 同じ名前のキーがほかにあります。

## Export

collect-file-exists = ファイルがすでにあるため、上書きしません。空のフォルダーに収集してください

## Files

file-kept-aside = 元のファイルを置き換えられなかったため（{ $cause }）、新しいファイルを{ $aside }として残しました
file-is-a-source = このファイルは素材として使われているため、上書きしません。別の名前を選んでください
could-not-write = 書き込めませんでした: { $cause }

## Formats: script

cues-have-no-speaker = 話者の名前がないため、セリフは「{ $speaker }」に割り当てられます。話者を指定するには、字幕を`名前:`で始めてください
sheet-no-text-column = セリフの列が見つかりません。見出しをtext（台詞）にするか、台本パネルの「列」または --column text=番号 で選んでください
script-bad-encoding = 読み取れない文字がありました。台本をUTF-8で保存してください
script-no-lines = セリフがありません。`Name: line`または`名前「台詞」`の形で書いてください
not-a-script = xlsxブックでも、読み込めるテキストでもありません。UTF-8のテキストで保存してください
script-speaker-misspelt = 「{ $name }」はここでしか話していませんが、新しい話者として扱います。{ $other }の誤りではありませんか？
script-speaker-doubtful = 「{ $name }」を話者の名前として扱います
script-words-after-quote = { $quote }の後に文字が続いているため、ト書きとして扱います
script-quote-unclosed = { $quote }が閉じられていないため、セリフはこの行で終わります
script-direction-doubtful = 前のセリフの続きかもしれませんが、ト書きとして扱います
script-speaker-silent = { $speaker }の名前がありますが、セリフがありません
script-name-shortened = ここから先の「{ $short }」は{ $full }の略として扱います
script-colon-missing = 名前の後にコロンがありませんが、{ $speaker }のセリフとして扱います
script-same-speaker = 話者の名前がないため、{ $speaker }のセリフの続きとして扱います
script-not-a-speaker = 「{ $label }」は話者ではないようなので、ト書きとして扱います
script-taken-for-credit = 「{ $label }」は最初のセリフより前にあるため、表紙の一部として扱い、再生しません
script-initial-is-narrator = 「{ $label }」をナレーションの略として扱います
script-bracket-unclosed = かっこが閉じられていないため、コロンの位置で閉じるものとして扱います
script-language-not-read = { $language }のスクリプトは読み込めません。セリフを`名前「台詞」`の形でテキストファイルに書き写してください
script-final-draft = Final Draftの文書は読み込めません。レイアウト付きテキストかFountainで保存し直してください
script-branch-not-followed = 選択肢や条件には従わず、すべての分岐のセリフをファイルの順に再生します
script-character-undefined = 「{ $variable }」はこのファイルで定義されていないため、そのまま話者の名前にします
script-is-no-sheet = この台本はシートではないため、列は選べません
note-repeated = { $note }（{ $lines }行目も同様）
script-narration = 話者の名前がないため、ナレーションとして扱います
script-id-repeated = 同じIDが前のセリフでも使われているため、別のIDを付けます

## Formats: sheet

sheet-no-headings = 見出し行がありません。列の見出しをspeakerとtext（話者、台詞）、またはidとjaなどの言語にしてください
sheet-quote-unclosed = 引用符で始まるセルが閉じられていません
sheet-extra-cells = 見出し{ $headings }個に対してこの行にはセルが{ $count }個あるため、余ったセルはテキストに連結されます
sheet-of-yarn-strings = Yarn Spinnerの文字列テーブルは読み込めません。セリフだけを使う場合は、file列とnode列を削除してください
sheet-columns-guessed = { $speaker }列目を話者、{ $text }列目をセリフとして扱います。変更するには、台本パネルの「列」または --column を使ってください
sheet-text-column-guessed = { $text }列目をセリフとして扱います。話者の列は見つかりません。変更するには、台本パネルの「列」または --column を使ってください
column-role-unknown = 列に「{ $role }」は指定できません。{ $roles }のいずれか、または text:ja のような翻訳を指定してください
column-unknown = シートに列「{ $column }」はありません。指定できるのは 1〜{ $count }{ $headings } です
worksheet-hidden = ワークシート「{ $name }」は非表示のため、読み込みません
worksheet-unheaded = ワークシート「{ $name }」にはspeakerとtext（話者、台詞）の見出しがないため、読み込みません
sheet-columns-ignored = { $count }個の列（{ $columns }）は無視します。翻訳の見出しは text:ja のように書きます。ボイスは全言語で共通です
workbook-format-not-read = .{ $extension }形式の表計算ファイルは読み込めません。xlsxかCSVで保存し直してください
workbook-unreadable = このブックは読み込めません: { $detail }
workbook-too-large = ワークシート「{ $name }」の{ $row }行{ $column }列にセルがあります。読み込めるのは{ $rows }行・{ $columns }列までです

## Formats: subtitles

cue-times-unreadable = 時刻を読み取れません
cue-ends-before-start = 終了時刻が開始時刻より前です
cue-too-late = 終了時刻が4時間を超えています
cue-empty = テキストがありません
cues-moved-earlier = 最初の字幕の時刻が遅いため、すべての字幕を{ $offset }早めます
cues-seldom-named = 話者の名前がある字幕が少ないため、名前のない字幕は直前に名前が出た人のセリフとして扱います
cue-delayed = 前の字幕とほぼ同時に始まるため、順番に話します
cue-handed-over = ここで話者が替わりますが名前がないため、その前に話した人のセリフとして扱います
cue-left-out = この字幕は除外されます（{ $cause }）

## Formats: trees

not-a-tree-file = BehaviorTree.CPPのXMLでも、Komaのツリーファイルでもありません
tree-file-extension = ツリーを書き出せるのは.xmlか.{ $extension }のファイルです
tree-format-unsupported = 形式が{ $format }ですが、Komaで読み込めるのは3と4です
tree-wrong-root = ツリーファイルは<root>で始まる必要がありますが、<{ $tag }>で始まっています
include-network-path = Komaはネットワーク上のパスを読み込みません
include-loop = ファイルが互いにインクルードし合っています
include-too-deep = インクルードの深さが{ $most }ファイルを超えています
tree-name-repeated = 同じ名前のツリーがほかにあります
tree-root-count = ツリーの最上位のノードは1個である必要がありますが、{ $count }個あります
export-tree-renamed = ツリー「{ $old }」の名前は`{ $new }`になります
export-name-rewritten = キーまたはポート`{ $old }`の名前は`{ $new }`になります
export-game-registers-nodes = Koma独自のノードはゲーム側で登録してください：{ $kinds }
export-game-registers-enum = テキストが列挙値`{ $name }`を指しています。等しいと判定させるには、ゲーム側でこの列挙値を登録してください
export-game-writes-sensed = センサーは引き継げないため、次のキーはゲーム側で更新してください：{ $keys }
export-game-sets-keys = 次のキーは、最初のティックの前にゲーム側で設定してください：{ $keys }
export-game-computes = スクリプトでアクターやベクトルは扱えないため、`{ $code }`の値はゲーム側でキー`{ $key }`に書き込み続けてください
export-code-not-carried = `{ $code }`はBehaviorTree.CPPの言語では書けません。単純な文に分けてください
export-division-may-differ = `{ $divisor }`が0のとき、割り算の結果はKomaでは値なし、BehaviorTree.CPPでは無限大またはエラーになります
export-text-used-as-number = テキスト`{ $code }`を数値または条件として使っています。BehaviorTree.CPPではエラーになります
export-key-changes-type = `{ $key }`にはテキストと数値の両方が入りますが、BehaviorTree.CPPではキーの型を変えられません
export-key-read-when-cleared = `{ $key }`はクリアされます。そのあとスクリプトで読むと、BehaviorTree.CPPではエラーになります
export-key-on-unlike-ports = `{ $key }`がC++の型の異なるポートに使われており、BehaviorTree.CPPでは読み込めません。別のキーにコピーして使ってください
export-key-must-be-whole = `{ $key }`には小数が入る可能性があります。BehaviorTree.CPPでは、このポートに小数を渡すとエラーになります
export-count-exceeds-children = `{ $port }`が子ノードの数を超えています。BehaviorTree.CPPではエラーになります
export-skip-counts-as-halt = 下のノードがすべてスキップされると、BehaviorTree.CPPはこのノードを中断として扱い、中断時の処理を実行します
export-halt-script-runs-at-the-end = BehaviorTree.CPPはツリーの破棄時にすべての`_onHalted`を実行します。一度も実行されていないサブツリーのキーを読むとプログラムが終了するため、`@key`の形でメインツリーのキーを使ってください
export-condition-not-rechecked = 中断されたあと、BehaviorTree.CPPは一度だけ条件を確認せずに子を開始します
node-in-loop-or-too-deep = 自分自身の下にあるか、親が2つあるか、深さが{ $most }ノードを超えています
xml-too-deep = <{ $tag }>の深さが{ $most }階層を超えています
xml-tag-unclosed = <{ $tag }>が閉じられていません。ファイルが途中で切れているようです
xml-tag-unopened = 対応する開始タグのない終了タグがあります
xml-root-count = ファイルのルート要素は1つである必要があります
xml-bad-name = 「{ $name }」は重複しているか、XMLで使えない名前です。名前を変更してください

## Lines

voices-none-here = WAV、AIFF、FLAC、MP3、M4A、Ogg、Opusのファイルがありません
voice-name-unmatched = ファイル名からセリフを特定できません
voice-not-a-sound = 音声ファイルではありません
voice-line-taken = このセリフには{ $file }を使います
voice-id-unknown = ファイル名のIDに該当するセリフがありません
voice-words-unmatched = ファイル名の言葉で始まる未割り当てのセリフがありません
voice-number-too-high = 対応するセリフがありません（ファイルの方が多いため）
sheet-no-id-column = 見出しがidの列がないため、各行をセリフと照合できません
sheet-earlier-words = 「{ $cell }」は以前の文面なので、現在の文面を残します
sheet-conflict = シートは「{ $cell }」ですが、プロジェクトは「{ $present }」に変わっています。プロジェクト側を残します
sheet-earlier-translation = { $language }の翻訳「{ $cell }」は、すでに差し替えられた以前の訳です
sheet-translation-of-earlier-words = { $language }の翻訳「{ $cell }」は以前の文面の訳です。現在の文面の訳を残します
sheet-speaker-changed = 話者と感情はセリフ表では変更できません。台本かエディターで変更してください
sheet-row-no-id = この行にはIDがありません
sheet-unknown-line = IDが「{ $id }」のセリフはありません
sheet-id-repeated = ID「{ $id }」は{ $first }行目にもあり、そちらが使われます
sheet-unknown-answer = IDが「{ $id }」の選択肢はありません
sheet-voice-left-out = ボイスは除外されます: { $cause }
voice-only-guessed = { $name }：{ $key }のものかは推測にすぎないため、{ $present }を残します。差し替えるにはファイル名を{ $key }にしてください
voice-of-earlier-words = { $name }：{ $key }の以前の文面の収録なので、{ $present }を残します
voice-file-missing = { $key }: 「{ $words }」のファイルがありません

## Problems

unknown-material = { $character }: モデルにないマテリアル「{ $material }」の設定があります
unknown-spring-bone = { $character }: モデルにないボーン「{ $bone }」に揺れものが設定されています
model-empty = { $character }: モデルに描画するものがありません
unknown-clip-in-file = { $motion }: ファイルにクリップ{ $clip }がありません
place-character-light = キャラクターライト
place-subtitle-font = 字幕フォント
cue-has-no-file = サウンド「{ $cue }」はファイルが未選択のため、鳴りません
no-file-chosen = { $name }: ファイルが選択されていません
gaze-target-missing = { $name }がシーンにいないアクターを見ています
gaze-bones-unmapped = { $name }はボーンが割り当てられていないため、視線を向けられません
holder-missing = { $name }が、自分自身かシーンにいないアクターに取り付けられています
holder-bone-missing = { $name }の取り付け先のボーン「{ $bone }」が{ $holder }にありません
posed-bone-missing = { $name }には、ポーズを付けるボーン「{ $bone }」がありません
layer-moves-nothing = { $name }に何も動かさないレイヤーがあります。動かすボーンを選んでください
retarget-lying = 「{ $motion }」は立っているモーションですが、{ $actor }は倒れた姿勢になります。モーションとキャラクターの「ボーンを割り当て」を確認してください
retarget-twisted = 「{ $motion }」を再生すると、{ $actor }の{ $bone }が元のモーションと違う向きにねじれます。モーションとキャラクターの「ボーンを割り当て」を確認してください
the-scenery = 背景モデル
camera-passes-through-scenery = カメラが背景モデルを突き抜けています
camera-inside = カメラが{ $name }にめり込んでいます
actor-above-ground = { $name }が地面から{ $centimetres } cm浮いています。位置かセットを動かすか、「接地」をオフにしてください。
actor-under-ground = { $name }が地面に{ $centimetres } cm埋まっています。位置かセットを動かすか、「接地」をオフにしてください。
actor-has-no-ground = { $name }の足元に地面がありません。位置かセットを動かすか、地面を表示してください。
actor-inside = { $name }が{ $thing }にめり込んでいます。
walk-has-no-path = { $name }は目的地まで行けないため、近づけるところで止まります。
walk-goal-missing = { $name }が向かうマーク、アクター、小道具がシーンにありません。
walk-has-no-companion = { $name }が並んで歩く相手は、そのとき歩いていません。
walk-while-carried = { $name }はほかのものに取り付けられている間は歩けません。
place-action = { $name }の「{ $action }」
action-target-deleted = 対象または小道具がシーンにありません
action-has-no-target = 対象がないか、このアクションを行えない対象です
action-target-hidden = 対象または小道具が非表示です
action-has-no-path = 届く位置までの道がないため、近づけるところで止まります
action-out-of-reach = 届きません。対象を近づけるか、そこまでの道を空けてください
action-hands-full = 必要な手がふさがっています。先に持ち物を置かせてください
action-not-holding = 小道具を持っていません。先に手に取らせてください
action-target-taken = その小道具または席は{ $name }が使っています
action-has-no-seat = 座れる場所がないか、入る余地がありません
action-prop-too-large = 小道具が大きすぎて持ち上げられません
action-blocked = ドア、滑らせる小道具、倒れる体のいずれかが何かにぶつかります
action-actor-cannot-act = { $name }は手足のボーンが割り当てられていないか、ほかのものに取り付けられています
pin-target-missing = { $name }のピン（{ $limb }）の対象がシーンにありません
pin-target-absent = { $name }のピン（{ $limb }）は、対象が非表示か見つからないため働きません
pin-limb-missing = { $name }のピン（{ $limb }）は、モデルにそのボーンがないため働きません
pin-missed = { $name }のピン（{ $limb }）に{ $centimetres } cm届きません。もっと近づけてください
walk-is-too-fast = { $name }の移動は、時間に対して距離が長すぎます。移動を長くするか、走らせてください。
walk-runs-into = { $name }が{ $other }にぶつかります。よける余地がありません。
scenery-node-missing = 背景モデルに「{ $node }」というノードがないため、そのキーと設定は働きません。
camera-under-ground = カメラが地面の下にあります
speaker-out-of-frame = { $speaker }が話していますが、顔が画面の外にあります
speaker-hidden = { $speaker }が話していますが、{ $other }に隠れています
actors-overlap = { $first }と{ $second }が重なって立っています
shot-jumps = 前のショットと似すぎていて、ジャンプカットに見えます。寄るか引くか、30°回り込んでください
line-crossed = カメラが{ $first }と{ $second }のイマジナリーラインを越えたため、左右が入れ替わります
face-channel-target-missing = { $character }: { $channel }が「{ $target }」に割り当てられていますが、モデルに存在しません
face-unmapped = { $actor }の顔には{ $channels }の割り当てがありません
unknown-morph = { $actor }にモーフ「{ $morph }」がありません
unknown-expression = { $actor }に表情「{ $expression }」がありません
place-voice = ボイス
place-timing = タイミング
line-shorter-than-voice = セリフがボイスより{ $frames }フレーム早く終わります
voice-of-other-speaker = 「{ $words }」のボイスは要更新です。{ $speaker }のセリフだったときの収録です
voice-out-of-date = 「{ $words }」のボイスは要更新です。収録内容は「{ $earlier }」です
voice-unconfirmed = 「{ $words }」のボイスは別の文面の可能性があります。聞いて確認してください
translation-out-of-date = 「{ $words }」の{ $language }の翻訳は要更新です。「{ $earlier }」に対する訳です
translation-unconfirmed = 「{ $words }」の{ $language }の翻訳は別の文面の訳の可能性があります。読んで確認してください
line-id-repeated = 「{ $words }」のセリフID { $id } は「{ $owner }」のものです。別のIDを付けてください
checks-stopped = チェックが途中で停止しました。一覧にない問題が残っている可能性があります
place-cut = カット{ $number }
translation-missing = 「{ $words }」に{ $language }の翻訳がありません
line-too-fast = 「{ $words }」の表示は{ $seconds }秒ですが、読むには{ $needed }秒かかります
line-too-long = 「{ $words }」は{ $rows }行になりますが、表示できるのは{ $most }行までです
run-loops-idly = キーの値にかかわらず、ここで何もしないまま無限ループします
run-never-goes-on = 終了しないため、ここに到達すると「{ $next }」へは進みません
node-never-reached = キーの値やアクションの結果にかかわらず、ここには到達しません
in-node = ツリー「{ $tree }」のノード「{ $node }」: { $cause }
actor-has-no-character = { $actor }にキャラクターがないため、仮のモデルで代用します
cut-unreachable = どのルートからも到達できません。ジャンプか選択肢の行き先にしてください
directed-actor-missing = シーンにいないアクター（{ $id }）への指示があります
focus-actor-missing = ピントを合わせるアクターがシーンにいません
motion-after-cut = { $actor }のモーションが、カットの終了後に始まります
unknown-look = { $actor }のルック「{ $look }」は、内蔵のものにもプロジェクトにもありません
motion-removed = { $actor }が削除されたモーションを再生しようとしています
motion-unplayable = { $actor }は「{ $motion }」を再生できません: { $cause }
motion-unplayable-in = { $actor }は「{ $motion }」を再生できません: { $owner }では、{ $cause }
unknown-built-in-motion = { $actor }が内蔵モーションにない「{ $name }」を再生しようとしています
unknown-model-clip = { $actor }がモデルにないクリップ{ $index }を再生しようとしています
speaker-missing = 「{ $words }」の話者がシーンにいません
unknown-emotion = セリフの感情「{ $emotion }」に該当する表情がありません
line-empty = テキストのないセリフがあります
line-outside-cut = セリフがカットの範囲外にあるため、再生されません
glyphs-missing = { $letters }を表示できるフォントがありません。対応するフォントをインストールするか、字幕フォントを選んでください
lane-of-clips = { $heading }のレーン
lane-of-voices = セリフの音声
lane-of-music = 音楽のレーン
lane-of-actor = { $actor }のレーン
lane-of-actor-part = { $actor }のレーン（{ $part }）
lane-of-keys = キーのレーン（{ $group }）
not-a-condition = 「{ $condition }」は条件として使えません。`名前`、`not 名前`、`名前 = 値`、`名前 != 値` のいずれかで書いてください
not-a-variable-name = 「{ $name }」は変数名として使えません。名前だけを入力し、値は別の欄に入れてください
variable-value-not-plain = 「{ $value }」は計算されず、「{ $name }」にそのままの文字列が入ります。式ではなく値を入力してください
place-music = 音楽
lane-disabled = { $lane }は無効になっているため、書き出しにも含まれません
shot-actor-missing = ショットに必要なアクターがシーンにいません
event-outside-cut = イベント「{ $event }」はカットの範囲外にあるため、発生しません
jump-target-missing = 移動先のカットが削除されているか、無効です
answer-target-missing = 選択肢「{ $answer }」の移動先のカットが削除されているか、無効です
answer-empty = テキストのない選択肢があります
variable-never-set = 変数「{ $name }」に依存していますが、シーン内のどの選択肢やイベントもこの変数を設定しません
in-tree = { $fault }
actor-tree-deleted = { $name }のビヘイビアツリーは削除されています
node-disconnected = ルートにつながっていないため、実行も書き出しもされません
port-unknown-name = { $port }「{ $name }」がありません
effect-part = エフェクト「{ $effect }」のパーツ「{ $part }」
effect-starts-itself = 自分自身を呼び出しているか、エフェクトの入れ子が{ $most }階層を超えているため、そこで打ち切られます
effect-too-many-particles = 同時に出るパーティクルが{ $most }個を超えるため、残りは省かれます
in-effect = エフェクト「{ $effect }」: { $cause }
place-scenery = 背景モデル
place-set-lut = LUTを設定
place-room = 部屋
place-window-picture = 窓の画像
place-backdrop = 背景画
crowd-empty = キャラクターがいません
crowd-character-removed = 削除されたキャラクターが含まれています
crowd-unknown-motion = モーション「{ $motion }」がありません
crowd-imposters-failed = インポスターをベイクできません: { $cause }
effect-unknown = は、内蔵のものにもプロジェクトにもありません
effect-actor-missing = の取り付け先かターゲットのアクターがシーンにいません
effect-bone-missing = の取り付け先のボーン「{ $bone }」がアクターにありません
effect-cue-fault = エフェクト「{ $effect }」{ $cause }
unknown-set-variant = セットにバリエーション「{ $name }」がありません
unknown-effect-name = エフェクト「{ $name }」がありません
unknown-look-name = ルック「{ $name }」がありません
face-talking = 口パク

## Project

file-changed-meanwhile = その間に別のプログラムがファイルを変更したため、書き込みませんでした。もう一度お試しください
file-from-newer-koma = このファイルは新しいKomaで保存されています（形式{ $format }）。上書きしないよう、別の名前を選んでください
could-not-save = 保存できませんでした: { $cause }

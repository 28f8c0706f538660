## Direct

script-unknown-manner = "{ $manner }" is no emotion or gesture that Koma knows; it is kept in the cut's notes
script-line-gone = "{ $words }" is no longer in the script; its cut has edits, so it is disabled and not deleted
script-line-edited = this line was changed in the editor too, and the editor's words are kept
script-translation-edited = its translation into { $language } was changed in the project too, and the project's is kept
script-scene-deleted = this scene was deleted in the editor, and is not made again
script-voice-unreadable = the voice is not heard, so the line is timed by reading: { $cause }
script-cue-gone = "{ $words }" is no longer in the script; its clip has edits, so it is kept
script-scene-gone = the scene "{ $scene }" is no longer in the script; it has edits, so it is kept

## Edit

key-name-invalid = A key's name starts with a letter, has only letters, digits and underscores, and is not a word that trees use.
enum-name-invalid = "{ $name }" cannot name an enum value. A name starts with a letter, has only letters, digits and underscores, and is not a word that trees use.
enum-name-taken = Another enum value, or a key, is called { $name }.
key-name-taken = Another key has that name.

## Export

collect-file-exists = the file already exists, and is left as it is; collect into an empty folder

## Files

file-kept-aside = the old file could not be replaced ({ $cause }), so the new one is kept as { $aside }
file-is-a-source = this file is one of the sources, so it is left as it is; choose another name
could-not-write = could not be written: { $cause }

## Formats: script

cues-have-no-speaker = nobody is named, so the lines go to "{ $speaker }"; start a cue with `Name:` to say who speaks
sheet-no-text-column = no column of this sheet holds what is said; head one text (台詞), or choose it with Columns in the Script panel or with --column text=NUMBER
script-bad-encoding = some letters could not be read; save the script as UTF-8
script-no-lines = nobody says anything; write lines as `Name: line` or `名前「台詞」`
not-a-script = this is neither an xlsx workbook nor text that Koma can read; save it as UTF-8 text
script-speaker-misspelt = "{ $name }" speaks only here, and is taken for a new speaker; is it { $other }?
script-speaker-doubtful = "{ $name }" is taken for a speaker's name
script-words-after-quote = words follow the { $quote }, so this is taken for a direction
script-quote-unclosed = the { $quote } is never closed, so the line ends with its row
script-direction-doubtful = this is taken for a direction, though it may go on from the line above
script-speaker-silent = { $speaker } is named, but says nothing
script-name-shortened = "{ $short }" is taken to be short for { $full }, here and below
script-colon-missing = no colon follows the name, but this is taken for a line of { $speaker }
script-same-speaker = nobody is named, so { $speaker } is taken to go on speaking
script-not-a-speaker = "{ $label }" does not look like a speaker, so this is taken for a direction
script-taken-for-credit = "{ $label }" stands above the first line, so this is taken for part of the title page, and is not played
script-initial-is-narrator = "{ $label }" is taken to stand for narration
script-bracket-unclosed = the bracket is never closed, and is taken to end at the colon
script-language-not-read = this is a script in { $language }, which Koma does not read; copy its lines to a text file as `Name: line`
script-final-draft = this is a Final Draft document, which Koma does not read; save it from there as text with layout, or as Fountain
script-branch-not-followed = choices and conditions are not followed, so the lines of every branch are played in the order of the file
script-character-undefined = "{ $variable }" is not defined in this file, so it stands for the speaker's name
script-is-no-sheet = this script is not a sheet, so it has no columns to choose
note-repeated = { $note } (and on lines { $lines })
script-narration = nobody is named, so this is taken for narration
script-id-repeated = an earlier line has the same id, so this one gets another

## Formats: sheet

sheet-no-headings = no row heads the columns; name them speaker and text (話者, 台詞), or id and a language such as ja
sheet-quote-unclosed = a cell starts with a quote that is never closed
sheet-extra-cells = this row has { $count } cells under { $headings } headings, so the extra ones are joined to its text
sheet-of-yarn-strings = this is a table of strings from Yarn Spinner, which Koma does not read; for its lines alone, delete its file and node columns
sheet-columns-guessed = column { $speaker } is taken for the speaker and column { $text } for the text; to choose others, use Columns in the Script panel, or --column
sheet-text-column-guessed = column { $text } is taken for the text, and none for the speaker; to choose others, use Columns in the Script panel, or --column
column-role-unknown = a column cannot hold "{ $role }"; give one of { $roles }, or a translation such as text:ja
column-unknown = the sheet has no column "{ $column }"; it has 1 to { $count }{ $headings }
worksheet-hidden = the worksheet "{ $name }" is hidden, and is left out
worksheet-unheaded = the worksheet "{ $name }" has no header with speaker and text (話者, 台詞), and is left out
sheet-columns-ignored = { $count ->
    [one] the column { $columns } is
   *[other] the columns { $columns } are
    } ignored; a translation is headed as text:ja is, and all languages share one voice
workbook-format-not-read = this is a spreadsheet in the .{ $extension } format, which Koma does not read; save it as xlsx or CSV
workbook-unreadable = this workbook cannot be read: { $detail }
workbook-too-large = worksheet "{ $name }" has a cell in row { $row }, column { $column }, and Koma reads up to { $rows } rows of { $columns } columns

## Formats: subtitles

cue-times-unreadable = its times cannot be read
cue-ends-before-start = it ends before it starts
cue-too-late = it ends more than four hours in
cue-empty = it has no text
cues-moved-earlier = the first cue comes late, so all are moved { $offset } earlier
cues-seldom-named = few cues name their speaker, so each of the others goes to whoever was named last
cue-delayed = this cue starts with the one before it, so the two are said in turn
cue-handed-over = another person speaks here but is not named, so the line goes to whoever spoke before
cue-left-out = this cue is left out, as { $cause }

## Formats: trees

not-a-tree-file = this is neither BehaviorTree.CPP's XML nor a Koma tree file
tree-file-extension = trees are written to .xml or .{ $extension } files
tree-format-unsupported = it is in format { $format }, and Koma reads 3 and 4
tree-wrong-root = a tree file starts with <root>, and this one with <{ $tag }>
include-network-path = Koma reads no network paths
include-loop = the files include one another
include-too-deep = includes go more than { $most } files deep
tree-name-repeated = another tree has the same name
tree-root-count = a tree has one node at its top, and this one has { $count }
export-tree-renamed = the tree "{ $old }" is called `{ $new }` in BehaviorTree.CPP
export-name-rewritten = the key or port `{ $old }` is called `{ $new }` in BehaviorTree.CPP
export-game-registers-nodes = the game must register Koma's own nodes: { $kinds }
export-game-registers-enum = a text names the enum value `{ $name }`, which the game must register for the two to be equal
export-game-writes-sensed = sensors are not carried, so the game must keep these keys up to date: { $keys }
export-game-sets-keys = the game must set these keys before the first tick: { $keys }
export-game-computes = scripts have no actors or vectors in BehaviorTree.CPP, so the game must keep `{ $code }` in the key `{ $key }`
export-code-not-carried = `{ $code }` cannot be written in BehaviorTree.CPP's language; part it into simpler statements
export-division-may-differ = when `{ $divisor }` is zero, dividing by it gives no value in Koma, and infinity or an error in BehaviorTree.CPP
export-text-used-as-number = `{ $code }` is a text that is used as a number or a condition, which is an error in BehaviorTree.CPP
export-key-changes-type = `{ $key }` is given both texts and numbers, and a key cannot change its type in BehaviorTree.CPP
export-key-read-when-cleared = `{ $key }` is cleared, and a script that then reads it is an error in BehaviorTree.CPP
export-key-on-unlike-ports = `{ $key }` is on ports of different C++ types, which is refused in BehaviorTree.CPP; copy it to a second key
export-key-must-be-whole = `{ $key }` may hold a fraction, which is an error on this port in BehaviorTree.CPP
export-count-exceeds-children = `{ $port }` is more than the number of its children, which is an error in BehaviorTree.CPP
export-skip-counts-as-halt = when all that is under it is skipped, BehaviorTree.CPP also halts it, and runs what it does on a halt
export-halt-script-runs-at-the-end = BehaviorTree.CPP runs every `_onHalted` when a tree is destroyed, and ends the program if this one reads a key of a subtree that never ran; use the main tree's keys, as `@key`
export-condition-not-rechecked = after it is halted, BehaviorTree.CPP starts its child once without testing the condition
node-in-loop-or-too-deep = it lies under itself, under two parents, or more than { $most } nodes deep
xml-too-deep = <{ $tag }> lies more than { $most } nodes deep
xml-tag-unclosed = <{ $tag }> is never closed; the file seems to be cut short
xml-tag-unopened = a tag is closed that was never opened
xml-root-count = the file must have one root element
xml-bad-name = "{ $name }" is there twice, or cannot be a name in XML; rename it

## Lines

voices-none-here = there is no WAV, AIFF, FLAC, MP3, M4A, Ogg or Opus file here
voice-name-unmatched = its name tells no line
voice-not-a-sound = this is not a sound
voice-line-taken = its line takes { $file }
voice-id-unknown = no line has the id in its name
voice-words-unmatched = no line that is still free starts with the words in its name
voice-number-too-high = there are not so many lines
sheet-no-id-column = no column is headed id, so its rows cannot be matched with lines
sheet-earlier-words = "{ $cell }" are the line's earlier words, so it keeps those that it has
sheet-conflict = the sheet has "{ $cell }", but the project now has "{ $present }", which is kept
sheet-earlier-translation = the { $language } translation "{ $cell }" is an earlier one, which has been replaced
sheet-translation-of-earlier-words = the { $language } translation "{ $cell }" is of earlier words, and the line has one of its present words
sheet-speaker-changed = a speaker or an emotion is changed in the script or the editor, and not in a sheet of lines
sheet-row-no-id = this row has no id
sheet-unknown-line = no line has the id "{ $id }"
sheet-id-repeated = line { $first } has the id "{ $id }" too, and is the one used
sheet-unknown-answer = no answer has the id "{ $id }"
sheet-voice-left-out = the voice is left out: { $cause }
voice-only-guessed = { $name }: only a guess gives it to { $key }, which keeps { $present }; to replace that, name the file { $key }
voice-of-earlier-words = { $name }: it says the earlier words of { $key }, which keeps { $present }
voice-file-missing = { $key }: no file for "{ $words }"

## Problems

unknown-material = { $character }: there are settings for a material "{ $material }", which the model does not have
unknown-spring-bone = { $character }: a spring is on a bone "{ $bone }", which the model does not have
model-empty = { $character }: the model has nothing to draw
unknown-clip-in-file = { $motion }: the file has no clip { $clip }
place-character-light = Character light
place-subtitle-font = Subtitle font
cue-has-no-file = the sound "{ $cue }" has no file yet, and is silent
no-file-chosen = { $name }: no file has been chosen
gaze-target-missing = { $name } looks at an actor who is not in the scene
gaze-bones-unmapped = { $name } cannot look at anything, as their bones are not mapped
holder-missing = { $name } is attached to itself, or to an actor who is not in the scene
holder-bone-missing = { $name } is attached to "{ $bone }", a bone that { $holder } does not have
posed-bone-missing = { $name } has no bone "{ $bone }" to pose
layer-moves-nothing = a layer of { $name } moves nothing; pick the bones that it should move
retarget-lying = "{ $motion }" leaves { $actor } lying down, though the motion itself is upright; check Map bones on the motion and on the character
retarget-twisted = "{ $motion }" leaves { $actor } twisted at the { LOWERCASE($bone) }, though the motion itself is not; check Map bones on the motion and on the character
the-scenery = the scenery
camera-passes-through-scenery = the camera passes through the scenery
camera-inside = the camera is inside { $name }
actor-above-ground = { $name } is { $centimetres } cm above the ground. Move them or the set, or turn off "On the ground".
actor-under-ground = { $name } is { $centimetres } cm under the ground. Move them or the set, or turn off "On the ground".
actor-has-no-ground = { $name } has no ground to stand on. Move them or the set, or show the plain ground.
actor-inside = { $name } is inside { $thing }.
walk-has-no-path = { $name } has no way to the goal of a walk, and stops as near as they can get.
walk-goal-missing = The mark, actor or prop that { $name } walks to is not in the scene.
walk-has-no-companion = { $name } is to walk beside someone who does not walk then.
walk-while-carried = { $name } cannot walk while attached to another.
place-action = { $name }, { $action }
action-target-deleted = its target or its prop is not in the scene
action-has-no-target = it has no target, or none that this can be done to
action-target-hidden = its target or its prop is hidden
action-has-no-path = there is no way to get into range, so the actor stops as near as they can
action-out-of-reach = the actor cannot reach it; move the target nearer, or clear the way to it
action-hands-full = the hand that it needs is holding something; have that put down first
action-not-holding = the actor is not holding the prop; have it picked up first
action-target-taken = { $name } has the prop or the seat
action-has-no-seat = there is nowhere to sit there, or no room to get in
action-prop-too-large = the prop is too large to lift
action-blocked = something is in the way of the door, the sliding prop or the fall
action-actor-cannot-act = { $name } has no arms and legs that Koma knows, or is attached to another
pin-target-missing = { $name }'s pin ({ $limb }) is on an actor or a prop that is not in the scene
pin-target-absent = { $name }'s pin ({ $limb }) is on something that is hidden or missing, and does nothing
pin-limb-missing = { $name }'s pin ({ $limb }) does nothing, since the model has no such bone
pin-missed = { $name }'s pin ({ $limb }) is { $centimetres } cm out of reach; move them nearer
walk-is-too-fast = { $name } has too far to go in the time. Lengthen the walk, or make it a run.
walk-runs-into = { $name } runs into { $other }, and has no room to go round.
scenery-node-missing = The scenery has no node called "{ $node }", so its keys and settings do nothing.
camera-under-ground = the camera is under the ground
speaker-out-of-frame = { $speaker } speaks, but their face is out of the picture
speaker-hidden = { $speaker } speaks, but is hidden behind { $other }
actors-overlap = { $first } and { $second } stand in each other
shot-jumps = the shot is so like the one before that it jumps; go closer or wider, or 30° round
line-crossed = the camera has crossed the line between { $first } and { $second }, so they change sides
face-channel-target-missing = { $character }: { $channel } is mapped to "{ $target }", which the model does not have
face-unmapped = { $actor }'s face has nothing mapped for { $channels }
unknown-morph = { $actor } has no morph "{ $morph }"
unknown-expression = { $actor } has no expression "{ $expression }"
place-voice = Voice
place-timing = Timing
line-shorter-than-voice = a line ends { $frames ->
        [one] { $frames } frame
       *[other] { $frames } frames
    } before its voice does
voice-of-other-speaker = the voice of "{ $words }" is out of date; it was recorded when { $speaker } had the line
voice-out-of-date = the voice of "{ $words }" is out of date; it says "{ $earlier }"
voice-unconfirmed = the voice of "{ $words }" may say other words; listen to it, and confirm it
translation-out-of-date = the { $language } translation of "{ $words }" is out of date; it was made for "{ $earlier }"
translation-unconfirmed = the { $language } translation of "{ $words }" may be of other words; read it, and confirm it
line-id-repeated = "{ $words }" has the line id { $id }, which belongs to "{ $owner }"; give it another
checks-stopped = The checks stopped unexpectedly, so there may be problems that are not listed
place-cut = Cut { $number }
translation-missing = "{ $words }" has no translation into { $language }
line-too-fast = "{ $words }" is shown for { $seconds } s, and takes { $needed } s to read
line-too-long = "{ $words }" takes { $rows } rows, and there is room for { $most }
run-loops-idly = a run goes round here for ever with nothing done, whatever its keys hold
run-never-goes-on = it never ends, so a run that gets here never goes on to "{ $next }"
node-never-reached = no run reaches it, whatever its keys hold and its actions give
in-node = In tree "{ $tree }", node "{ $node }": { $cause }
actor-has-no-character = { $actor } has no character, so a placeholder stands in
cut-unreachable = no way through the story reaches it; lead a jump or an answer to it
directed-actor-missing = it directs an actor who is not in the scene ({ $id })
focus-actor-missing = the actor in focus is not in the scene
motion-after-cut = a motion of { $actor } starts after the cut has ended
unknown-look = { $actor } has a look, "{ $look }", that is neither built in nor in the project
motion-removed = { $actor } plays a motion that has been removed
motion-unplayable = { $actor } cannot play "{ $motion }": { $cause }
motion-unplayable-in = { $actor } cannot play "{ $motion }": in { $owner }, { $cause }
unknown-built-in-motion = { $actor } plays "{ $name }", which is not a built-in motion
unknown-model-clip = { $actor } plays clip { $index }, which their model does not have
speaker-missing = the speaker of "{ $words }" is not in the scene
unknown-emotion = a line's emotion, "{ $emotion }", is no expression
line-empty = a line has no text
line-outside-cut = a line lies outside the cut, so it is never said
glyphs-missing = no font can draw { $letters }; install one that can, or choose a subtitle font
lane-of-clips = The { $heading } lane
lane-of-voices = The sound of the lines
lane-of-music = The Music lane
lane-of-actor = The lane of { $actor }
lane-of-actor-part = A lane of { $actor } ({ $part })
lane-of-keys = A lane of keys ({ $group })
not-a-condition = "{ $condition }" is not a condition; write `name`, `not name`, `name = value` or `name != value`
not-a-variable-name = "{ $name }" is not a variable's name; give the name alone, and its value apart
variable-value-not-plain = "{ $value }" is not worked out, so "{ $name }" would be set to that very text; give a plain value
place-music = Music
lane-disabled = { $lane } is disabled, so it is left out of exports too
shot-actor-missing = the shot needs an actor who is not in the scene
event-outside-cut = the event "{ $event }" lies outside the cut, so it never fires
jump-target-missing = it leads to a cut that is deleted or disabled
answer-target-missing = the answer "{ $answer }" leads to a cut that is deleted or disabled
answer-empty = an answer has no text
variable-never-set = it depends on the variable "{ $name }", which no choice or event in the scene sets
in-tree = In { $fault }
actor-tree-deleted = { $name } has a behaviour tree that has been deleted
node-disconnected = it is not connected to the root, so it is neither run nor exported
port-unknown-name = there is no { $port } "{ $name }"
effect-part = Effect "{ $effect }", part "{ $part }"
effect-starts-itself = it starts itself, or effects more than { $most } deep, and is stopped there
effect-too-many-particles = it has more than { $most } particles at once, and the rest are left out
in-effect = Effect "{ $effect }": { $cause }
place-scenery = Scenery
place-set-lut = Set LUT
place-room = Room
place-window-picture = Window picture
place-backdrop = Backdrop
crowd-empty = it has no characters
crowd-character-removed = one of its characters has been removed
crowd-unknown-motion = there is no motion "{ $motion }"
crowd-imposters-failed = its imposters cannot be baked: { $cause }
effect-unknown = is neither built in nor in the project
effect-actor-missing = is on, or aimed at, an actor who is not in the scene
effect-bone-missing = is on a bone "{ $bone }" that its actor lacks
effect-cue-fault = the effect "{ $effect }" { $cause }
unknown-set-variant = the set has no variant "{ $name }"
unknown-effect-name = there is no effect "{ $name }"
unknown-look-name = there is no look "{ $name }"
face-talking = talking

## Project

file-changed-meanwhile = another program has changed the file meanwhile, so it is left as it is; try again
file-from-newer-koma = a newer Koma saved this file, in format { $format }; choose another name so that it is kept
could-not-save = could not save: { $cause }

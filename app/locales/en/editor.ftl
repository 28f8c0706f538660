## Ui

chest = Chest
neck = Neck
head = Head
from-above = From above
search = Search
none = None
clear-name = Clear { $name }
automatic = Automatic
every-frame = Every frame
unit-share-of-height = % of the height
unit-degrees-per-second = ° a second
unit-per-second = {" "}a second
unit-seconds = {" "}s
unit-frames = {" "}frames
next-cut-in-order = Next cut in order
the-end = The end
a-missing-cut = A missing cut
cut-number = Cut { $number }
nothing = Nothing
removed-actor = Removed actor
a-point = A point
the-camera = The camera
nobody = Nobody
rate-a-second = { $rate } a second
choose = Choose
add-a-bone = Add a bone
remove-name = Remove { $name }
and-under-it = and under it
rate-poses-a-second = { $rate ->
        [one] { $rate } pose
       *[other] { $rate } poses
    } a second
a-new-pose-on-every-frame = A new pose on every frame
life-curve-help = From a particle's birth to its end. Click to add a point.
life-curve-point-help = { $value } at { $percent }% of its life. Right-click to remove it.
point-number-of-name = Point { $number } of { $name }
close = Close
unit-metres = {" "}m
unit-millimetres = {" "}mm
unit-degrees = °
unit-pixels = {" "}px
unit-percent = %
unit-decibels = {" "}dB
unit-times = ×
sentence = { $clause }.

## Actors

crowd = Crowd
add-crowd = Add crowd
clear-pose = Clear pose
save-pose = Save pose
pose-number = Pose { $number }
pose-carried-from = Pose carried on from { $cut }
carried-pose-help = Right-click to end it.
go-to-cut = Go to { $cut }
pose-ends-with-the-cut = The pose ends with this cut
pose-has-later-keys = The pose has later keys
pose-has-later-keys-help = They were kept, so the actor goes on to those poses. Delete them to leave the rest of the cut to the motion.
pose-does-not-fit = This actor has none of the copied pose's bones.
new-look = New look
look-number = Look { $number }
group = Group
the-set-has-no-marks = The set has no marks
type-a-marks-name = Type a mark's name
no-mark-matches = No mark has that name.
turn = Rotate

## Assets

cancel = Cancel
add-an-effect-at-the-playhead = Add an effect at the playhead
or-drag-it-into-the-viewport = Or drag it into the viewport
assets-drop-hint = Or drop your own VRM, glTF or FBX files anywhere in the window.
project = Project
presets = Presets
props = Props
sets = Sets
motions = Motions
cast = Cast
seconds-value = { $seconds } s
cannot-be-read = Cannot be read
loading = Loading…
give-to-the-selected-actor = Give { $pose } to the selected actor
motions-in-file = { $motions } in { $file }
assets-project-empty = Drop VRM, glTF, FBX, VRMA and BVH files anywhere in the window.

## Behavior

add-node-no-match = No node has those words.
add-node-declare-help = The game will provide it. Give it ports in the inspector.
action = Action
subtree = Subtree
condition = Condition
decorator = Decorator
composite = Composite
add-node-placeholder = Type a node, or a condition such as hp < 50
wrap-it-in = Wrap it in…
declare-the-action-name = Declare the action { $name }
the-value-was-not-changed = The value was not changed
blackboard-does-not-fit-type = "{ $text }" does not fit its type, { $holds }.
value-of-key = Value of { $key }
the-key-was-not-renamed = The key was not renamed
rename-key = Rename key
name-of-key = Name of { $key }
remove-enum-named = Remove { $name }
declare-a-node = Declare a node
custom-nodes = Custom nodes
enum-values = Enum values
add-an-enum-value = Add an enum value
change-an-enum-value = Change an enum value
remove-the-enum-value = Remove the enum value
the-enum-value-was-not-changed = The enum value was not changed
enum-value-not-whole = An enum value is a whole number.
add-sensor = Add sensor
add-a-sensor = Add a sensor
sensors = Sensors
blackboard-empty = Keys hold all that this tree's nodes can know, such as its health or its target.
add-key = Add key
add-a-key = Add a key
blackboard = Blackboard
node-card-inactive = It is not run: it is disabled, or not connected to the root.
node-name = Node { $name }
reorder-nodes = Reorder nodes
node-under-own-child = A node cannot go under one of its own children.
nothing-was-connected = Nothing was connected
connect-nodes = Connect nodes
add-node = Add node
wrap-node = Wrap node
auto-layout = Auto layout
new-tree = New tree
tree = Tree
collapse-nodes = Collapse nodes
disable-nodes = Disable nodes
set-as-root = Set as root
disconnect = Disconnect
extract-a-subtree = Extract a subtree
unwrap = Unwrap
the-trees-could-not-be-exported = The trees could not be exported
exported-for-behaviortree-cpp-and-groot = Exported for BehaviorTree.CPP and Groot
tree-export-notes = Exported, with some things left to your game
files-main-tree = {"\u000A"}Its main tree is { $tree }.
export-komas-nodes = Export Koma's nodes
export-the-trees-as-xml = Export the trees as XML
imported-file = Imported { $file }
import-trees = Import trees
tree-import-clashes = {"\u000A"}Its { $clashes } was left out, since your trees use Koma's node of that name.
tree-import-summary = Trees: { $trees }. Declared nodes: { $declared }.
the-trees-could-not-be-imported = The trees could not be imported
import-behaviour-trees = Import behaviour trees
move-nodes = Move nodes
tree-graph-hint = Point here and type to add a node under the selected one, or drag a wire from the dot under a node.
tree-graph = Tree graph
tree-files = Tree files
go-to-calling-tree = Go to a tree that calls it
behavior-panel-empty = A behaviour tree decides what an actor does in play mode. Select an actor, and make one.
mapped-key-type-differs = The key that it is mapped to holds another type.
record = Record
watched = Watched
record-tree-unused = Nobody runs this tree. Give it to an actor in the inspector.
record-select-hint = Select a node to see why it succeeded or failed.
tick-number = Tick { $tick }
minimap = Minimap

## Camera

add-camera-move = Add camera move
set-shot = Set shot
no-point-was-added = No point was added
view-is-at-the-paths-end = The free view is where the path ends already. Move it to where the camera should go next.
set-camera = Set camera

## Cast sheet

name-faces = { $name } faces
save-the-cast-sheet = Save the cast sheet
click-for-the-face-map = Click for the face map
face-of-character = Face of { $character }
every-character-in-every-expression = Every character in every expression
save-as-png = Save as PNG…
expression-shown = Expression shown
next-expression = Next expression
previous-expression = Previous expression
pause-expressions = Pause expressions
cycle-expressions = Cycle expressions
cast-sheet-empty = Import characters to compare their faces.

## Character

the-pointer = The pointer
a-target-to-drag = A target to drag
hands-and-wind = Hands and wind
look-at = Look at
gaze = Gaze
limited-animation = Limited animation
layers = Layers
the-next-clip = The next clip
character-has-no-clips = This model has no clips, and is not mapped as a humanoid.
character-panel-empty = Import a character to try motions on.
gaze-target-label = Gaze target
add-to-the-timeline = Add to the timeline
character-add-clip-help = { $actor } plays the last clip from the playhead, as it was played here
character-not-in-scene = This character is not in the scene
look-at-the-pointer = Look at the pointer
look-at-a-target-to-drag = Look at a target to drag
show-the-gaze-limits = Show the gaze limits
show-the-skeleton = Show the skeleton
show-the-colliders = Show the springs' colliders
frame-the-face = Frame the face
frame-the-body = Frame the body
pause-the-preview = Pause the preview
resume-the-preview = Resume the preview
character-picture = Character picture

## Clipboard

deleted-name = Deleted { $name }
nothing-was-duplicated = Nothing was duplicated
duplicate-has-no-room = The copy would replace what comes straight after. Copy it, and paste it where there is room.
deleted-item-was-in-use = It was in use. The Problems panel lists where, and undo brings it back.
delete = Delete
would-go-in-a-locked-lane = It would go in a locked lane.
nothing-was-added = Nothing was added
nothing-was-pasted = Nothing was pasted
paste = Paste

## Curves

change-a-curve = Change a curve
key-on-frame = Key on frame { $frame }
second-handle-after-frame = Second handle after frame { $frame }
first-handle-after-frame = First handle after frame { $frame }
graph = Graph
curves-preset-help = How the selected key goes to the next
curves-panel-empty = This cut has no keyed numbers yet. Click the diamond beside a field, or add a camera move.

## Cuts

join-cuts = Join cuts
join-these-cuts = Join these cuts?
join-drops-camera = The second cut's camera path and cut-away wall give way to the first's.
join-moves-jumps = Jumps to the second cut lead to the start of the first.
join-drops-destination = The first cut no longer leads where it did.
join-drops-condition = Their conditions differ, and the first cut's holds for both.
join-drops-transition = The transition between them is dropped.
fit-cut = Fit cut
move-cut = Move cut
delete-take = Delete take
change-take = Change take
new-take = New take
split-cut = Split cut
duplicate-cut = Duplicate cut
add-cut = Add cut

## Effects

new-effect = New effect
effect = Effect
effect-picture = Effect picture
time-in-the-effect = Time in the effect
pause-the-effect = Pause the effect
play-the-effect = Play the effect
effects-select-hint = Select an emitter to change it in the inspector.
add-emitter = Add emitter
part-number = Emitter { $number }
add-at-the-playhead = Add at the playhead
show-the-whole-effect = Show the whole effect
effects-time-of-day-help = See it at another time of day
effect-shown = Effect shown

## Export

bake-finished = Bake finished
bake-accuracy = {"\u000A"}It is { $accuracy }.
it-stopped-unexpectedly = It stopped unexpectedly.
the-bake-failed = The bake failed
nothing-was-written = Nothing was written.
bake-cancelled-label = Bake cancelled
cancel-the-bake = Cancel the bake
baking = Baking
bake-to-a-folder = Bake to a folder
atlas = Atlas
baking-progress = Baking: { $done }%
its-imposter = Its imposter
the-model = The model
bake-preview = Bake preview
cannot-be-baked = It cannot be baked: { $cause }.
picture-dimensions = { $width } × { $height }
texture = Texture
bake-vat-help = It writes a mesh and two textures, for a game. Drop the .vat.ron file on the window to play it here.
bake-no-motion = This model has no motion to bake.
value-frames-a-second = { $value ->
        [one] { $value } frame
       *[other] { $value } frames
    } a second
rate = Rate
bake-melt-help = It is written to a folder and added to the project as a motion, which the selected actor starts at the playhead.
length = Length
bake-imposters-help = It writes an atlas and its cards, for a game. A crowd in Koma bakes its own.
motion = Motion
bake-model-unread = Its model has not been read. See the Problems panel.
model = Model
bake = Bake
imposters = Imposters
melt-into-a-puddle = Melt into a puddle
vertex-animation = Vertex animation
bake-to = Bake to…
collect-into-a-folder = Collect into a folder
choose-a-folder = Choose a folder…
collect-the-project = Collect the project
missing-and-so-left-out = Missing, and so left out:
from-outside-the-projects-folder = From outside the project's folder:
collect-summary = A copy of the project goes to one folder, with the files that it uses: { $count } in all.
export = Export
export-to = Export to…
leave-out-the-cuts-notes = Leave out the cuts' notes
include-the-cuts-notes = Include the cuts' notes
notes = Notes
export-for-other-tools = Export { $name } for other tools
storyboard-html-purpose = Picture, action, line and length of each cut, to print
storyboard-html = Storyboard (.html)
sheet-of-lines-csv-purpose = Every scene's lines, to come back with translations or voices
sheet-of-lines-csv = Sheet of lines (.csv)
timed-to-the-scenes-video = Timed to the scene's video
web-subtitles-vtt = Web subtitles (.vtt)
subtitles-srt = Subtitles (.srt)
edit-otio-purpose = For an editing suite, with the videos that "Each cut" exports
edit-otio = Edit (.otio)
story-json-purpose = Cuts, lines, voices, events, waits and jumps, for any engine
story-json = Story (.json)
baked-scene-glb-purpose = Actors, faces, props and cameras, for Blender, Unity and Godot
baked-scene-glb = Baked scene (.glb)
preflight-outside-files = It embeds these files from outside the project's and the models' folders:
find-missing-files = Find missing files…
allow-redistribution = Allow redistribution
i-have-permission = I have permission
continue-without-them = Continue without them
some-files-cannot-be-read = Some files cannot be read
preflight-missing-files-help = Without them, the export has statues or silence in their places.
may-these-models-be-redistributed = May these models be redistributed?
preflight-licence-help = This copies models whose licences forbid redistribution. Go on only if you are their author or have permission. The project remembers your answer.
choice-number = Choice { $number }
the-set = The set
transparent = Transparent
background = Background
every-scene-as-its-own-file = Every scene, as its own file
each-cut-as-its-own-file = Each cut, as its own file
the-loop-range = The loop range
this-cut = This cut
whole-scene = Whole scene
range = Range
size = Size
format = Format
export-to-a-folder = Export to a folder
video-no-cut-plays = No cut has a condition that holds, so there is nothing to export.
route-loops = Jumps keep leading back to { $cut }, so the film ends there.
export-has-problems = The Problems panel lists { $problems }. The scene is exported as it plays now.
export-length = { $length } (frames: { $count }, at { $rate } a second)
files = Files
png-of-this-frame = PNG of this frame
png-sequence = PNG sequence
animated-gif = Animated GIF
webm-video = WebM video
mp4-video = MP4 video

## Face

blend-a-face = Blend a face
right = Right
left = Left
split-left-and-right = Split left and right
parts-of-name = Parts of { $name }
name-weight = { $name } weight
face-preview-only-hint = These are only tried here. An actor's own are in the inspector.
blinks-and-talking = Blinks and talking
left-and-right = Left and right
page = Page
morphs = Morphs
channels = Channels
pad = Pad
blend = Blend
face-panel-empty = Import a character to blend expressions on.
save-expression = Save expression
expression-number = Expression { $number }
set-face = Set face
key-face = Key face
more-count = { $rest } more
limits-and-overrides = Limits and overrides
blinking = Blinking
talking = Talking
its-own-slider = Its own slider
morph-meters-hint = The meters show each morph's whole weight. Click a name to see what contributes to it.
the-models-own-expressions = The model's own expressions
model-has-no-morphs = This model has no morphs.
blend-pad-hint = Right-click a pin to remove it
pin = Pin
unpin-from-the-pad = Unpin from the pad
name-pin = { $name } pin
blend-pad = Blend pad
pin-an-expression = Pin an expression
line-to-try = Line to try
face-sample-line = Type a line, and I will say it.
speak = Speak
pause-face-preview = Pause face preview
play-face-preview = Play face preview
save-over-name = Save over { $name }
face-save-help = Saves the blend as an expression for the whole cast
save-as-new = Save as new
face-set-for-cut-help = { $actor } has this face through the whole cut
set-for-cut = Set for cut
face-key-help = { $actor } changes to this face at the playhead
face-sample-help = Take up the face that { $actor } has at the playhead
sample-the-face = Sample the face
clear-the-blend = Clear the blend
face-picture = Face picture
edit-or-rename = Edit or rename
pin-to-the-pad = Pin to the pad
shift-click-mixes-it-in = Shift+click mixes it in
name-face = { $name } face

## Import

relink-all-found = Every file is back in its place.
relink-found = Found { $found } of { $count ->
        [one] { $count } file
       *[other] { $count } files
    }
relink-ambiguous = { $name } could be any of { $count ->
        [one] { $count } file
       *[other] { $count } files
    }. Choose a folder with only one.
relink-not-found = { $name } is not there.
find-missing-files-label = Find missing files
relink-choose-folder = Look for the missing files in a folder
relink-nothing-missing = Every file that the project uses is where it should be.
no-file-is-missing = No file is missing
the-character-too = The character too
motions-only = Motions only
import-model-question = What should come from { $file }?
import-model-question-help = It has both a character and motions. Either way, whoever they fit can play the motions.
a-backdrop = A backdrop
a-matcap = A matcap
a-lut = A LUT
an-overlay = An overlay
import-picture-question-help = An overlay is laid over the shot at the playhead. A LUT grades the picture from this cut on. A matcap becomes the characters' light. A backdrop takes the place of the sky.
what-is-file = What is { $file }?
import-no-mesh-or-motion = { $path }: the file has neither a mesh nor a motion
the-file-could-not-be-imported = The file could not be imported
set-lut-label = Set LUT
imported-as-music-help = To use it as a voice, undo, select a line and drop it again.
imported-file-as-music = Imported { $file } as music

## Inspector

recast = Recast
character = Character
licence = Licence
pose-and-hands = Pose and hands
body = Body
actor-model-unread = This actor's model has not been read, so a placeholder stands in. See the Problems panel.
transform = Transform
author = Author
licence-unstated-help = The file states no licence. Check with its author before you publish.
redistribution-permitted = Redistribution permitted
motion-asset-hint = To use it, select an actor and choose it under Motion.
clips = Clips
expressions = Expressions
body-bones = Body bones
triangles = Triangles
contents = Contents
springs = Springs
add-to-the-scene = Add to the scene
attach = Attach
bone = Bone
attached-to = Attached to
gaze-limits-hint = The viewport shows the limits, which follow the shoulders. Key Look at to turn from one thing to another within a cut.
limits = Limits
speed-and-limits = Speed and limits
point-speed-and-limits = Point, speed and limits
set-pose-rate = Set pose rate
node-is-the-bone = { $node_key } is the
skeleton = Skeleton
required = Required
map-a-bone = Map a bone
reset-bones = Reset bones
reset-changes = Reset changes
fingers = Fingers
legs = Legs
arms = Arms
torso-and-head = Torso and head
bone-map-hint = Click a joint to say which bone it is, or choose below. Left and right are the character's own.
bones-unjoined-help = { $unjoined } Motions carry such bones along, but not the unmapped ones that they do hang from.
bone-unjoined = { $value } does not hang from { $other_value }.
bones-still-to-map = Still to map: { $missing }. If it is not a humanoid, leave them.
bone-map-is-humanoid = This is a humanoid, so motions can be carried to and from it.
bone-map-file-unread = The file has not been read. See the Problems panel.
map-bones = Map bones
bone-map-not-humanoid = This model plays only its own clips. If it is a humanoid, map its bones to give it any motion.
add-a-move = Add a move
path = Path
camera-path-hint = Drag the points in the free view or the top view. The camera goes on looking at its target.
goal = Goal
goal-mark = Mark
goal-actor = Who or what
walk-distance = Distance
walk-time = Time
walk-speed = Speed
metres-value = { $metres } m
metres-a-second = { $speed } m/s
natural-pace = Natural pace
natural-pace-help = Gives up the set time, so that the walk takes as long as its pace needs.
convert-to-keys = Convert to keys
convert-to-keys-help = Replaces the walk with position and rotation keys, which no longer follow the goal or the set.
walk-path-hint = Drag the path in the viewport to add a point, and right-click a point to remove it. Drag the block's end on the timeline to set a time.
shot = Shot
focus = Focus
moves = Moves
change-a-title = Change a title
music-clip-hint = Music stays where it is when cuts move, and plays on through waits and jumps.
sound-clip-hint = A sound effect moves with its cut.
change-the-crowd = Change the crowd
expression = Expression
characters = Characters
level-of-detail = Level of detail
members = Members
take-number = Take { $number }
use-take-number = Use take { $number }
take = Take
cut-inspector-hint = Select an actor to set their place, motion and expression in this cut. What a cut does not set carries on from the one before.
post-presets = Post presets
wind = Wind
light = Light
story-and-notes = Story and notes
lines = Lines
camera = Camera
change-a-value = Change a value
edit-the-effect = Edit the effect
flight = Flight
at-the-feet = At the feet
actors-look = Actor's look
on-hit = On hit
emitter-colours-hint = Each particle takes one of them at random.
sub-emitters = Sub-emitters
other-effects-and-the-actor = Other effects and the actor
flipbook-and-scroll = Flipbook and scroll
shader = Shader
movement = Movement
dissolved = Dissolved
opacity = Opacity
growth = Growth
over-lifetime = Over lifetime
size-and-rotation = Size and rotation
colour-and-texture = Colour and texture
emission = Emission
effect-preset-hint = Changes to a preset are saved in this project, and apply wherever the project uses it.
reset-the-preset = Reset the preset
show-emitters = Show emitters
rename = Rename
expression-morphs-hint = Morphs and models' own expressions show only on the characters that have them.
left-and-right-weights = { $left } left, { $right } right
made-of = Made of
face-mix-in-help = An extra, a channel or another expression, with its own weight
mix-in = Mix in
set-expression = Set expression
what-name-moves = What { $name } moves
it-moves = It moves
the-right-only = The right only
the-left-only = The left only
both-sides = Both sides
add-a-morph = Add a morph
details-of-label = Details of { $label }
nothing-of-its-own = Nothing of its own
eye-bones = Eye bones
name-expression = { $name } (expression)
face-map-extras-need-head = Extras are drawn on a humanoid's head, and this model has none.
extras = Extras
map-a-channel = Map a channel
reset-face-map = Reset face map
channels-unplayed = Channels that nothing plays: { $lost }. Expressions show without them.
face-map-complete = Every channel is played, so every expression shows.
reset-to-the-default = Reset to the default
clear-a-value = Clear a value
inherit-from-earlier-cuts = Inherit from earlier cuts
remove-key = Remove key
key-label = Key { $label }
remove-the-key-of = Remove the key of { $label }
field-inherited = It carries on from earlier cuts.
field-set-in-cut = This cut sets it.
missing = Missing
add = Add…
a-file = A file…
name = Name
at-the-playhead = At the playhead
interpolation = Interpolation
frame = Frame
choose-a-language = Choose a language
add-label = Add
translations = Translations
confirm-name = Confirm { $name }
mark-as-up-to-date = Mark as up to date
unconfirmed-help = Unconfirmed. It came with nothing to tell which words it is for.
out-of-date = Out of date
out-of-date-made-for = Out of date. It was made for: { $words }
voice-and-mouth = Voice and mouth
add-choice = Add choice
remove-choice-number = Remove choice { $number }
wait-and-choices = Wait and choices
emotion = Emotion
from-the-cut = From the cut
line-chorus = Together with
nobody-else = Nobody else
speaker = Speaker
change-a-line = Change a line
character-light-hint = This lights everyone in Koma's look, from the same side of the picture wherever they face. To cheat or key it for one actor in one cut, see their Shading.
weight-in-this-cut = Weight in this cut
matcap = Matcap
copy-look = Copy look
a-built-in-look = A built-in look
start-from = Start from
outline-and-cartoon-map-of = Outline and cartoon map of { $key }
set-role = Set role
role-of-key = Role of { $key }
role-guessed = { $guess } (guessed)
shared-light-hint = This character shares the character light in the Outliner.
custom-matcap = Custom matcap
custom-light = Custom light
default-shading-hint = Every scene starts from these. Select the actor to change or key them in a cut.
default-shading = Default shading
materials = Materials
materials-and-default-shading = Materials and default shading
shading = Shading
status-and-light-effects = Status and light effects
light-sphere-help = Drag the light. In the outer ring it is behind the character.
light-on-the-sphere = Light on the sphere
wind-inspector-hint = Wind moves hair and cloth that are on springs. To add springs, select the character in the Assets panel.
locked-lane-hint = Its lane is locked. Unlock it on the timeline to change it.
several-selected = { $count } things are selected, and this is the last. Drag one to move them all, or an end of the bar on the ruler to scale them.
several-on-stage = { $count } things are selected. The gizmo moves and turns them together, and the rows below are the last one's.
motion-length-hint = With no length, a motion plays until the next one on its layer starts, in this cut or a later one.
pick-bones = Pick bones
layering = Layering
playback = Playback
transition = Transition
actor = Actor
set-motion = Set motion
motion-options-help = The fade, speed and loop of this cut's motion
options = Options
motion-layer-help = Starts a motion on part of the body, over the others
layer = Layer
starts-a-motion-at-the-playhead = Starts a motion at the playhead
none-rest-pose = None (rest pose)
none-stands-at-ease = None (stands at ease)
mouth-lane-hint = The timeline's Mouth lane shows the shapes. Drag their edges to retime them.
reset-edits = Reset edits
starts-another-shape-at-the-playhead = Starts another shape at the playhead
new-shape = New shape
open = Open
the-shape-at-the-playhead = The shape at the playhead
the-reading = The reading
the-text = The text
the-voice = The voice
the-timing-file = The timing file
your-edits = Your edits
follows = Follows
confirm-a-voice = Confirm a voice
voice = Voice
add-the-key-name = Add the key { $name }
add-the-enum-value-name = Add the enum value { $name }
open-the-subtree = Open the subtree
share-keys-help = Each of its keys that is given nothing below is this tree's key of the same name.
share-keys = Share keys
calls = Calls
choose-label = Choose { $label }
label-and-xml-name = { $label }, which XML calls { $name }
kind = Kind
change-a-node = Change a node
debugger = Debugger
guards = Guards
saved-pose-hint = The pose is set in the cut at the playhead, and fits any humanoid.
choose-an-actor = Choose an actor
apply-to = Apply to
bones = Bones
rotate-bone-hint = Drag a ring in the viewport to turn it. The turn is added to whatever motion is playing. I keys the pose.
move-bone-hint = With the move tool (W), drag it and the limbs follow; with the rotate tool (E), turn it. I keys the pose.
apply-a-pose = Apply a pose
apply-preset = Apply preset
distant-actors = Distant actors
resolution-hint = Shots by intent, dialogue and titles are laid out afresh for the picture's shape.
change-the-resolution = Change the resolution
set-the-time-of-day = Set the time of day
the-set-itself = The set itself
variant = Variant
change-the-set = Change the set
excluded-props = Excluded props
colour-grading = Colour grading
in-this-cut = In this cut
use-this-from-here-on = Use this from here on
set-playhead-showing = The playhead is showing { $shown }.
set-placement = Placement
set-not-solid-hint = The set is only a picture now: actors pass through it and ignore its slopes. Turn this on to have them stand on it and go round things.
set-node-missing = The scenery at the playhead has no node of this name.
set-node-parent = Part of
set-node-hint = To open a door, choose its hinge, turn on Auto-key, and turn it with the gizmo at a later frame.
mark-missing = The set at the playhead has no mark of this name.
mark-put-here = Put here
mark-from-file-hint = This mark comes with the scenery. A change is kept in the project, and a new name makes a second mark.
mark-replaces-files-hint = This takes the place of the scenery's own mark. Delete it to have that one back.
the-scenes-own-set = the scene's own set
plain-ground = Plain ground
rooms-behind-windows = Rooms behind windows
fog-and-haze = Fog and haze
cloud-shadows = Cloud shadows
backdrop-picture = Backdrop picture
sun-or-moon = Sun or moon
sky = Sky
change-springs = Change springs
find-springs-help = Adds springs to { $loose ->
        [one] { $loose } bone
       *[other] { $loose } bones
    }, going by their names
find-hair-and-cloth = Find hair and cloth
add-spring-help = The bone, and all under it, will swing
add-to-a-bone = Add to a bone
copy-to-all-springs = Copy to all springs
bone-count = { $spring_count ->
        [one] { $spring_count } bone
       *[other] { $spring_count } bones
    }
in-the-file = In the file
change-the-behaviour = Change the behaviour
change-a-port = Change a port
add-a-port = Add a port
remove-the-port = Remove the port
default = Default
type = Type
name-must-be-identifier = It needs a name of its own: a letter, and then letters, digits or underscores.
the-port-was-not-renamed = The port was not renamed
rename-port = Rename port
node-name-taken = It needs a name that no other kind of node has.
the-node-was-not-renamed = The node was not renamed
rename-node = Rename node
change-a-sensor = Change a sensor
writes-to = Writes to
watches = Watches
used-by = Used by
player-attack = Player attack
scene-tree-hint = A tree that the scene runs has no body: it is for tutorials and triggers.
run-by-name = Controlled by { $name }
the-scene = The scene
controlled-by = Controlled by
tree-name-taken = It needs a name that no other tree has.
the-tree-was-not-renamed = The tree was not renamed
rename-tree = Rename tree
edit-the-tree = Edit the tree
behaviour = Behaviour
vector = Vector
text = Text
flag = Flag
number = Number
any = Any

## Lines

no-voices-were-imported = No voices were imported
voices-imported = Voices imported
voices-matched = Matched { $by_id } by line id, { $by_voicevox_name } by VOICEVOX name and { $by_order } by order, and fitted their cuts.
voices-need-lines = There are no lines to give them to. Open a script first.
import-voices = Import voices
import-a-folder-of-voices = Import a folder of voices
the-sheet-could-not-be-imported = The sheet could not be imported
sheet-imported = Sheet imported
bulk-change-undo-hint = One undo takes it all back.
lines-nothing-new = It has nothing new.
import-a-sheet-of-lines = Import a sheet of lines
add-line = Add line
text-in-the-table = Text in the table
translation-in-the-table = Translation in the table
count-of-total = { $shown } of { $all }
lines-panel-empty = Every line of the project is listed here.
out-of-date-or-unconfirmed = Out of date or unconfirmed
not-translated = Not translated
with-no-voice = With no voice
this-scene = This scene
all-lines = All lines
cut = Cut
scene = Scene
id = Id

## Outliner

show-or-hide = Show or hide
show-in-this-cut = Show { $actor } in this cut
hide-in-this-cut = Hide { $actor } in this cut
show-in-the-scene = Show { $node } in the scene
hide-in-the-scene = Hide { $node } for the whole scene
expand-row = Expand { $name }
collapse-row = Collapse { $name }
marks = Marks
marks-empty-help = A mark is a named place that actors can stand on and walk to. Right-click the floor in the viewport to add one.
scenery-nodes = Scenery nodes
search-nodes = Search the nodes
no-node-matches = No node has that name.
add-a-character = Add a character…

## Problems

silence = Silence
heed-again = Heed again
problems-panel-empty = No problems. Files, faces, lines, shots and trees are checked as you work.
checking = Checking…
silenced-count = Silenced ({ $silenced })

## Scenes

new-variant = New variant
delete-scene = Delete scene
duplicate-scene = Duplicate scene
add-scene = Add scene

## Script

cast-a-speaker = Cast a speaker
line-count = Lines: { $lines }
who-plays-speaker = Who plays { $speaker }
automatic-casting = Automatic casting
change-the-aspect-ratio = Change the aspect ratio
aspect-ratio = Aspect ratio
script-cast-empty = Speakers are listed here. Those with no model get the built-in cast.
script-set = Set
script-set-help = The set that the script's scenes are made in. A scene whose set you have changed keeps that.
script-set-by-heading = By heading
script-set-of-open-scene = As in the open scene
square = Square
portrait = Portrait
landscape = Landscape
rebuild-scenes = Rebuild scenes
rebuild-the-scenes = Rebuild the scenes?
start-afresh-help = The script's scenes are made again without your edits. Lines keep their ids, voices and translations. You can undo it.
scenes-made-summary = Scenes: { $scenes }. Cuts: { $cuts }. { $kept }
scenes-updated = Scenes updated
scenes-made = Scenes made
script-edits-kept = Whatever you had edited is kept.
script-play-hint = Press Space to play.
no-scene-could-be-made = No scene could be made
the-script-could-not-be-read = The script could not be read
make-scenes-from-the-script = Make scenes from the script
open-a-script = Open a script
script-remake-hint = Make scenes again after a change. Whatever you have edited is kept.
change-the-script = Change the script
script-summary = Scenes: { $scene_count }   Lines: { $line_count }
note-on-line = Line { $line }: { $message }
row-narration = Narration
row-continuation = Goes on
row-direction = Direction
row-heading = Heading
row-sound = Sound cue
row-caption = Caption
row-cast-list = Cast list
row-comment = Comment
row-line-of = Line of { $speaker }
row-read-as = Row { $line }: { $kind }
row-click-hint = Click to read it another way.
row-corrected-hint = You chose this reading. It stays when the script changes.
every-row-with-label = All { $count } rows of “{ $label }”
correct-a-row = Correct a row
columns-title = What do the columns hold?
columns-help = Choose which column has the words, and which has who says them. The project remembers this for the next version of the sheet.
columns-first-row-is-header = The first row is a header
columns-need-text = Choose a column for the text.
columns-no-sheet = The script is not a sheet
columns-no-sheet-help = Only a CSV, TSV or xlsx script has columns.
column-number = Column { $number }
column-kind = Kind of row
column-ignored = Ignored
column-translation = Translation: { $language }
script-text = Script text
page-type-paste-script-drop =
    Type or paste a script, or drop one on the window.

    # Town square, dusk
    Hina (smiling): There you are!
    Ren: You said it was an emergency.
    (Mio enters.)
    ミオ（照れ）「おべんとう、カエルにしちゃった」

## Storyboard

enable = Enable
card-of-title = Card of { $title }
disabled = Disabled
scene-summary = { $scene }: { $cuts ->
        [one] { $cuts } cut
       *[other] { $cuts } cuts
    }, { $length }

## Timeline

end-of-name = End of { $name }
start-of-name = Start of { $name }
overlapping = Overlapping
music = Music
hit-stop = Hit-stop
slow-motion = Slow motion
slow-motion-percent = Slow motion { $percent }%
speed-percent = Speed { $percent }%
speed-ramp-hint = Keys, clips and sounds stay on their moment of the action when you change, move or delete this.
bone-scale = Bone scale
hold-pose = Hold the pose
holds = Holds
add-marker = Add marker
marker-number = Marker { $number }
add-event = Add event
add-sound = Add sound
enable-named-cut = Enable the cut { $cut }
roll-the-end-of = Roll the end of { $cut }
add-a-cut-at-the-end = Add a cut at the end
cuts = Cuts
drag-keys-refused = Keys stay in their own cut, and off one another
trim = Trim
roll = Roll
scale = Scale
move = Move
solo-name = Solo { $name }
mute-name = Mute { $name }
disable-or-enable-a-lane = Disable or enable a lane
disable-in-exports-too = Disable { $name }, in exports too
enable-the-sound-of = Enable the sound of { $name }
lock-or-unlock = Lock or unlock
lock-name = Lock { $name }
fold-name = Collapse { $name }
unfold-name = Expand { $name }
track-key-on-frame = { $name } key on frame { $frame }
whole-face = Whole face
look = Look
pose = Pose
acting = Acting
attached = Attached
visibility = Visibility
name-lane = { $name } lane
add-to-lane = Add to lane
timecode-help = Seconds plus frames. This is frame { $playhead } of { $length }.
add-a-motion-here = Add a motion here
start-of-shape-number = Start of shape { $number }
remove-this-shape = Remove this shape
mouth = Mouth
click-to-zoom-in = Click to zoom in
cuts-first-to-last = Cuts { $first } to { $last }
end-of-the-selection = End of the selection
start-of-the-selection = Start of the selection
end-of-the-loop = End of the loop
start-of-the-loop = Start of the loop
cut-and-frame = { $cut }, frame { $frame }
playhead = Playhead
fade-out-of-name = Fade out of { $name }
fade-in-of-name = Fade in of { $name }
custom = Custom
hidden = Hidden
millimetres-value = { $lens } mm

## Viewport

after = After
before = Before
split-between-before-and-after = Split between before and after
move-gaze = Move gaze
move-camera = Move camera
rotate = Rotate
free-view = Free view
viewport-pose-hint = Click an actor to pose their bones
ghosts-before = Before: { $frames }
ghosts-after = After: { $frames }
go-to-frame = Go to frame { $frame }
click-where-the-mark-goes = Click the floor where the mark should go. Esc cancels.
click-the-floor-to-stand-on = Click the floor where the actors should stand. Esc cancels.
click-a-node-of-the-scenery = Click a part of the scenery. A double click selects one at any time.
viewport-empty-help = VRM, glTF or FBX files, or the cast in the Assets panel
drop-your-characters-here = Drop your characters here
shots = Shots
camera-picture = Camera picture
scene-picture = Scene picture
event-fired = Event: { $name }
play-mode-no-player = Nobody is steered. Switch on Player for an actor.
play-mode-controls = { $name }: WASD or click to move, F strike, E confirm, Q cancel
play-mode-steer-hint = Point away from the graph to steer
e-goes-on-q-skips = E goes on, Q skips
play-mode-paused-hint = Paused. Space goes on from here.
stopped-at-breakpoint = Stopped at the breakpoint on { $node }. Space goes on.
point-number = Point { $number }
move-a-point = Move a point
add-a-point = Add a point
remove-a-point = Remove a point
move-a-goal = Move a goal
walk-point-of-name = Point { $number } of { $name }'s walk
walk-goal-of-name = Goal of { $name }'s walk
position-of-name-on-frame = Position of { $name } on frame { $frame }
camera-path-point = Point { $number } of the camera's path
name-on-the-plan = { $name } on the plan
facing-of-name = Facing of { $name }
camera-on-the-plan = Camera on the plan
camera-target-on-the-plan = Camera's target on the plan
camera-of-cut = Camera of { $cut }
line-of-action = Line of action
whole-metres = { $metres } m
finding-where-to-walk = Finding where people can walk
hide-navigation = Cancel, and hide the navigation
cancel-play-mode = Cancel play mode
record-read-back = Record, read back
whole-picture = Whole picture
evaluation = Evaluation
interface = Interface
draws = Draws
unit-milliseconds = ms
playing-the-story = Playing the story
walk-refused = The actor is there already, or is attached to another.
nowhere-to-walk = Nowhere to walk
have-walk-to = Have { $walker } walk to { $goal }
have-run-to = Have { $walker } run to { $goal }
have-walk-beside = Have { $walker } walk beside { $leader }
walk-to-where = To which mark, prop or actor?
walk-beside-whom = Beside whom?
walk-no-destination = Nothing in the scene fits.
walk-has-a-problem = The walk was added, but has a problem
show-the-walk = Show the walk
walks = Walks
walk-to-a-point = To a point
walk-to-name = To { $name }
walk-beside-name = Beside { $name }
walk-fault-no-path = There is no way to the goal, so the walk ends as near as it can.
walk-fault-no-goal = The mark, prop or actor that it leads to is not in the scene.
walk-fault-no-companion = The other actor does not walk then. Give them a walk too.
walk-fault-too-fast = The way is too long for this length. Lengthen the walk, or make it a run.
walk-fault-carried = The actor is attached to another, and cannot walk.
walk-fault-runs-into = It runs into { $name }, with no room to go round.
actions-lane = Actions
actions-of-name = Actions for { $name }
what-does-name-do = What does { $name } do?
action-none-fits = No action fits. Right-click a spot in the viewport for more.
add-an-action = Add an action
action-refused = The actor's actions are disabled, so none was added.
action-has-a-problem = The action was added, but has a problem
show-the-action = Show the action
action-family-pass = Pass
action-family-use = Use
action-family-contact = Touch or hold
action-family-strike = Strike
action-this-spot = this spot
action-sit-here = Sit here
action-sit-on = Sit on { $target }
action-pick-up = Pick up { $prop }
action-put-down = Put down { $prop }
action-put-down-here = Put down { $prop } here
action-put-on = Put { $prop } on { $target }
action-hand-to = Hand { $prop } to { $target }
action-slide-to = Slide { $prop } to { $target }
action-drink-from = Drink from { $prop }
action-eat = Eat { $prop }
action-read = Read { $prop }
action-open = Open { $target }
action-close = Close { $target }
action-point-at = Point at { $target }
action-touch = Touch { $target }
action-grab = Grab { $target }
action-shake-hands-with = Shake hands with { $target }
action-hold-hands-with = Hold hands with { $target }
action-pat = Pat { $target } on the head
action-hug = Hug { $target }
action-punch = Punch { $target }
action-kick = Kick { $target }
action-slap = Slap { $target }
action-slash = Slash { $target }
action-slash-with = Slash { $target } with { $prop }
action-warning-no-target = Its target or its prop is not in the scene, or is not of a kind that this can be done to.
action-warning-hidden = Its target or its prop is hidden.
action-warning-no-path = There is no way to get into range, so the actor stops as near as they can.
action-warning-out-of-reach = The actor cannot reach it. Move the target nearer, or clear the way to it.
action-warning-hands-full = The hand that it needs is holding something. Have that put down first.
action-warning-not-holding = The actor is not holding the prop. Have it picked up first.
action-warning-taken = { $name } has the prop or the seat.
action-warning-no-seat = There is nowhere to sit there, or no room to get in.
action-warning-too-large = The prop is too large to lift.
action-warning-blocked = Something is in the way of the door or of the sliding prop.
action-warning-cannot-act = { $name } has no arms and legs that Koma knows, or is attached to another.
action-row-kind = Action
action-row-prop = Prop
action-row-target = Target
action-whatever-is-held = Whatever is held
action-a-spot-of-the-set = A spot of the set
action-the-nearest-surface = The nearest surface
action-waits-for = Waits for
action-contact = Contact
on-frame-number = On frame { $frame }
go-to-the-contact = Go to the contact
natural-time = Natural time
contact-of-name = Contact of { $name }
posture = Posture
pins-lane = Pins
pin-weights = Pin weights
pin-weights-hint = To pin a hand or a foot, show the bones and drag it onto a prop, the set or another actor.
pin-of-limb-on = { $limb } on { $target }
pin-the-set = the set
pin-row-target = Pinned to
pin-row-weight = Weight
pin-inspector-hint = Drag the pin in the viewport to move it. The weight is that of all this limb's pins, at the playhead.
action-to-keys-help = Replaces the action with keys, clips and effects, which no longer follow the cast or the furniture.
pin-to-keys-help = Replaces the pin with keys of the bones, which no longer follow what it is on.
converted-to-keys = Converted to keys
others-converted-count = { $count ->
        [one] One other action or walk was converted too, since it would have played differently.
       *[other] { $count } other actions and walks were converted too, since they would have played differently.
    }
pins-were-kept = Some contacts stay pins
pins-kept-count = { $count ->
        [one] One contact is still a pin, since keys of the bones cannot give it.
       *[other] { $count } contacts are still pins, since keys of the bones cannot give them.
    }
pin-a-limb = Pin a hand or a foot
seats-and-grip = Seats and grip
prop-marks-own = Set by hand
prop-marks-of-file = From the model
prop-marks-guessed = Guessed from the shape
add-a-seat = Add a seat
remove-the-last-seat = Remove the last seat
reset-the-seats = Reset the seats
reset-the-grip = Reset the grip
move-a-pin = Move a pin
ease-in-of-name = Ease in of { $name }
ease-out-of-name = Ease out of { $name }
walk = Walk
click-the-ground-where-should-go = Click the ground where { $name } should go

## Welcome

pause-the-sample = Pause the sample
play-the-sample = Play the sample
welcome-recent-empty = Projects that you save are listed here.
recent-projects = Recent projects
welcome-drop-hint = Or drop a script and VRM, glTF or FBX files here.
welcome-tagline = Anime cutscenes from your own characters.

## Services

no-audio-device = No audio device
audio-unavailable = Koma will work silently, and exported video still has its sound. { $cause }
edit-job-panicked = The work stopped unexpectedly.
nothing-was-changed = Nothing was changed
cancel-the-change = Cancel the change
apply = Apply
in-a-conflict-take-the-sheets = In a conflict, take the sheet's
review-confirm-all = What is unconfirmed was made for the lines as they are now
review-removed-line-hint = A removed line keeps its id, voice and translations for when it returns.
review-label = Review: { $label }
review-dialog-line = Line
notice = Notice
added = Added
restored = Restored
moved = Moved
changed = Changed
removed = Removed
replaced = Replaced
skipped = Skipped
conflict = Conflict
batch-stale-file = { $path }: the scene no longer has so many cuts; move this and any later ones away, or choose an empty folder
cast-sheet-stand-ins = Stand-ins for { $list }.
cast-sheet-lacks = Lacks { $list }.
sheet-has-unimported-work = { $output }: this sheet has words in it that the project lacks, so it is left as it is; import it first, or choose another name
interchange-unknown-format = export writes one of { $extensions }; for video and pictures, use render
could-not-be-written = { $output }: could not be written: { $cause }
export-png-holds-one-frame = { $output }: a PNG holds one frame, not { $count }; name a folder for a sequence
export-cannot-be-transparent = { $output }: MP4 and GIF cannot be transparent; choose WebM or PNG
export-unknown-format = { $path }: Koma writes .mp4, .webm, .gif, .png or a folder; end a folder's name with /
sequence-stray-picture = { $path }: this picture would be taken for a frame of the film; move it away, or choose an empty folder
sequence-frame-of-another-film = { $path }: this frame is of another film, or of this one before a change; render the whole film, or choose an empty folder
ffmpeg-stopped-early = ffmpeg stopped early
ffmpeg-failed = ffmpeg failed ({ $status }): { $details }
ffmpeg-missing = MP4 and WebM need ffmpeg, and "{ $program }" is missing or does not run. Install it with `{ $install }` or from https://ffmpeg.org, or set { $program_variable } to its path. GIF and PNG need nothing installed
the-renderer-stopped-unexpectedly = { $output }: the renderer stopped unexpectedly
the-export-failed = The export failed
export-cancelled = Export cancelled
export-finished = Export finished
export-credit-help = The models' licences ask for this credit. It is in the file; give it wherever you publish, too.
cancel-the-export = Cancel the export
exporting-file = Exporting { $file }
no-file-dialog-could-be-opened = No file dialog could be opened
nothing-was-written-label = Nothing was written
file-already-exists = { $path } already exists. To replace it, choose it by its full name.
background-work-stopped-unexpectedly = Background work stopped unexpectedly
job-panicked =
    This is a fault in Koma. Help > Open the log has the details.
    { $message }
reader-panicked = the file is damaged in a way that stopped its reader
has-changed-on-disk = { $name } has changed on disk
changed-on-disk-help = To take the other program's changes, choose File > Read the project's file again.
choose-a-file = Choose a file
cancel-loading = Cancel loading
loading-file = Loading { $file }
file-is-the-set = { $file } is now the set
set-taken-as-metres = It keeps the size that its file gives it, at a scale of 1.
set-taken-as-centimetres = Its units were taken as centimetres, so its scale is 0.01.
set-scaled-by = It was scaled by { $scale }, to suit people.
set-floor-found = The actors are on open floor. Set > Stand here chooses another place.
set-has-no-floor = No floor was found in it, so it stands behind the actors on the plain ground.
set-has-no-mesh = { $path } has no mesh, so it cannot be a set. If it holds motions, use File > Import files.
set-is-gone = The scene or the variant that the scenery was for has been removed.
the-log-could-not-be-opened = The log could not be opened
no-program-opens-this-file = no program on this system opens such a file
the-picture-cannot-be-drawn = The picture cannot be drawn:
autosave-is-not-working = Autosave is not working
it-stopped-unexpectedly-label = it stopped unexpectedly
ok = OK
old-wording-unmatched = it was carried over to strings.ftl, but { $count ->
        [one] one entry matches
       *[other] { $count } entries match
    } no text of Koma's: { $keys }

## Session

previewed-character = Previewed character
add-motion = Add motion
replaced-name = Replaced { $name }
motion-replaced-help = It started on the same frame. To play one after the other, undo and move the playhead.
add-actor = Add actor
add-effect = Add effect
add-picture = Add picture
add-title = Add title
add-music = Add music
disable-cut = Disable cut
enable-cut = Enable cut
set-easing = Set easing
keys-were-merged = Keys were merged
keys-merged-count = { $merged ->
        [one] { $merged } key
       *[other] { $merged } keys
    } fell on the same frames as others, and were merged. Undo brings them back.
change-the-frame-rate = Change the frame rate
models-humanoid-bones-not-found = Humanoid bones not found: { $missing }. It plays only its own clips unless they are mapped in the inspector.
motion-longer-than-cut = It lasts { $value ->
        [one] { $value } frame
       *[other] { $value } frames
    }. Lengthen the cut to see all of it.
model-motion-count = It has { $count ->
        [one] { $count } motion
       *[other] { $count } motions
    }. Try them in the Character panel, or choose one under an actor's Motion.
motion-imported-help = Select an actor and choose it under Motion.
models-plays-playhead = { $actor } plays it from the playhead.
import-motion = Import motion
show-the-licence = Show the licence
model-springs-added = Locks of hair or cloth that were given springs: { $sprung }.
model-height = It is { $height } m tall. Scale, under Transform, changes that.
licence-unstated = The file states no licence.
add-to-the-scene-named = Add { $name } to the scene
set-the-scene-in-the = Set the scene in the { $name }
have-actor-hold-the-name = Have { $actor } hold the { $name }
start-name = Start { $name }
start-name-on-actor = Start { $name } on { $actor }
needs-a-humanoid-actor = { $name } needs a humanoid actor
have-actor-play-name = Have { $actor } play { $name }
voice-replaces-mouth-edits = {" "}It replaces your edits of the mouth; undo brings them back.
voices-line-fitted = Its line was fitted to it.
voices-mouth-follows-file = {" "}The mouth follows { $file }.
set-voice = Set voice
change-the-mouth = Change the mouth
untitled = Untitled
by-authors = By { $authors }.{" "}
only-if-condition = Only if { $condition }
take-number-of-count = Take { $number } of { $count }
unconfirmed = Unconfirmed
everyone = everyone
partner-sees-subject = { $partner } sees { $subject }
shot-of-two = { $subject } and { $partner }
subject-past-partner = { $subject } past { $partner }
custom-curve = Custom curve
removed-look = Removed look
not-mapped = Not mapped
played-by-channel = By { $other }
by-the-nearest-preset = By the nearest preset
mapped = Mapped
models-own = Model's own
mask-added = { $mask }, added
missing-motion = Missing motion
no-motion = No motion
unnamed = Unnamed
key = Key
face-map-of-name = Face map of { $name }
bones-of-file = Bones of { $file }
gaze-of-actor = Gaze of { $actor }
set-and-sky = Set and sky
mark = Mark
add-mark = Add mark
put-on-a-mark = Put on a mark
mark-not-renamed = The mark was not renamed
mark-needs-a-name = Walks find a mark by its name, so it needs one.
mark-name-taken = Another mark is called "{ $name }".
track-of-node = { $node }: { $track }
use-as-a-prop-instead = Use it as a prop instead
use-as-the-set-instead = Use it as the set instead
post-effects = Post effects
character-light = Character light
dialogue-style = Dialogue style
initial-value = Initial value
set-by-you = Set by you
set-by-a-blow-from = Set by a hit from { $name }
set-by-its-sensor = Set by its sensor
a-deleted-node = a deleted node
set-by-name = Set by { $name }
failed = Failed
succeeded = Succeeded
running = Running
unknown-node-help = Koma does not know how to run it. It is kept, and exported as it is.
declared-node-help = The game runs it. Here it succeeds, unless its result is forced.
subtree-node-help = Runs another tree on a blackboard of its own, and gives that tree's result.
count-points = { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
for-ever = for ever
distance-apart = { $metres } m apart
which-is-forced = which is forced
failed-because-of-cause = Failed because of { $cause }
not-ticked = Not ticked.
halted = Halted
trace-node-not-run = Not run: it is newer than this tick, or not connected.
face-map = Face map
show-lines = Show lines
as-written = As written

## Shell

file-dialog-unavailable-help = Install zenity, or a desktop portal such as xdg-desktop-portal-gtk.
open-recent = Open recent
not-saved = {" "}(not saved)
dismiss = Dismiss
drop-target-hint = Drop a script, characters, a set, motions, voices or a project
a-script = A script
translations-or-voices = Translations or voices
sheet-use-help = Translations and voices go to the lines with the same ids. A script is made into scenes.
import-dialog-title = Import characters, motions, sounds, pictures or LUTs
open-a-backup = Open a backup
backups-help = Each save keeps the one before it.
there-is-no-backup-yet = There is no backup yet
open-a-project = Open a project
palette-no-match = No command that can run now has those words.
type-a-command = Type a command
problems = Problems
timeline = Timeline
inspector = Inspector
assets = Assets
outliner = Outliner
effects = Effects
cast-sheet = Cast sheet
face = Face
script = Script
curves = Curves
storyboard = Storyboard
viewport = Viewport
shortcuts-no-match = No shortcut has those words.
keyboard-shortcuts = Keyboard shortcuts
interface-scale = Interface scale
dark-theme = Dark theme
light-theme = Light theme
theme = Theme
system-default = System default
interface-language = Interface language
preferences = Preferences
the-translations-could-not-be-read = The translations could not be read
discard = Discard
recover = Recover
later = Later
recover-name = Recover { $name }?
recovery-help = Koma stopped before it was saved. A copy was kept { $age }. Recovering it changes no file until you save.
days-ago = { $days ->
        [one] { $days } day
       *[other] { $days } days
    } ago
hours-ago = { $hours ->
        [one] { $hours } hour
       *[other] { $hours } hours
    } ago
minutes-ago = { $minutes ->
        [one] { $minutes } minute
       *[other] { $minutes } minutes
    } ago
a-moment-ago = a moment ago
quit = Quit
keep-exporting = Keep exporting
quit-cancels-export = Quitting now cancels it.
an-export-is-running = An export is running
overwrite = Overwrite
save-as = Save as…
overwrite-changed-file-help = Another program changed the file while it was open. Overwriting it loses those changes.
save = Save
unsaved-changes-help = They will be lost if you discard them.
project-save-changes = Save the changes to { $name }?
the-project-could-not-be-saved = The project could not be saved
save-the-project = Save the project
the-project-could-not-be-opened = The project could not be opened
no-audio-output = The system has no output.
problem-count = { $problems ->
        [one] { $problems } problem
       *[other] { $problems } problems
    }
and-others-more = {" "}and { $others } more
software-rendering = Software rendering
software-rendering-help = No GPU was found, so { $name } draws the pictures. The viewport is coarser while things move.
waiting-for-the-file-dialog = Waiting for the file dialog…
draw-this-picture-without-them = Draw this picture without them
baking-imposters = Baking imposters

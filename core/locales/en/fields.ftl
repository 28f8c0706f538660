## Acting

acting-pose-rate = Pose rate
    .help = Poses a second, counted from the cut's start. Zero gives a new pose on every frame.
acting-smooth-travel = Smooth travel
    .help = Keeps the actor's place moving between held poses.
acting-speed = Motion speed
    .help = Speeds up or slows down the actor's motions and their travel. Key it for a slow wind-up and a quick blow.
acting-left-hand = Left hand
    .help = The shape of the fingers. Left to the motion, a hand closes on what it holds.
acting-right-hand = Right hand
    .help = The shape of the fingers. Left to the motion, a hand closes on what it holds.
acting-smear = Smears
    .help = How forearms, shins and what the actor holds are drawn on fast frames.
acting-smear-length = Smear length
    .help = How far back along its path a smear reaches.
acting-smear-speed = Smear threshold
    .help = In metres a second. Only what moves faster than this smears.
acting-sway = Spring physics
    .help = How much hair and cloth swing.

## Gaze

gaze-target = Look at
    .help = The eyes lead, and the head, neck and chest follow.
gaze-point = Point
    .help = Where to look, when looking at a point.
gaze-weight = Weight
    .help = How far the actor turns to look.
gaze-speed = Speed
    .help = The fastest that the head turns.
gaze-head = Head limit
    .help = How far the head turns to a side.
gaze-neck = Neck limit
    .help = How far the neck turns once the head can go no further.
gaze-chest = Chest limit
    .help = How far the chest turns once the neck can go no further.
gaze-tilt = Tilt limit
    .help = How far they all tilt up or down.
gaze-softness = Softness
    .help = Has the neck and chest share the turn before the head reaches its limit.
gaze-chin = Chin lift
    .help = Added to the motion's own attitude. Below zero, the actor looks from under the brows.
gaze-eyes = Eye range
    .help = At one the eyes move as the model's author set, which is often too little to read.

## Attachment

attachment-holder = Attached to
    .help = The actor who carries it.
attachment-bone = Bone
    .help = The bone that it follows. A hand grips it at its origin, along its Y axis.
attachment-upright = Keep upright
    .help = It stays level however the bone turns, as a mug or a lantern should.

## Wind

walk-start = Start
    .help = The frame on which the actor sets off.
walk-length = Length
    .help = The time that the walk must take. At zero, it takes as long as its pace needs.
walk-goal = Goal
    .help = What the walk leads to.
walk-point = Point
    .help = The place to go to.
walk-mark = Mark
    .help = The set's mark to go to. The actor ends facing as it does.
walk-actor = Who or what
    .help = The actor or prop to go up to, or the actor to walk beside.
walk-gait = Gait
    .help = Whether to walk or run.
walk-pace = Pace
    .help = Multiplies the actor's natural speed.
walk-turns = Turn on arrival
    .help = Ends facing the way that is given below.
walk-heading = Facing
    .help = The way to face on arrival. Zero is the front of the stage.
gait-walk = Walk
gait-run = Run
walk-goal-point = A point
walk-goal-mark = A mark
walk-goal-actor = An actor or prop
walk-goal-beside = Beside another
wind-strength = Strength
    .help = One is a fresh breeze, and four a gale.
wind-heading = Heading
    .help = Where the wind comes from: zero is the front of the stage.
wind-gusts = Gusts
    .help = How unevenly it blows.

## Distant

distant-beyond = Start distance
    .help = As a 45 mm lens would show them: a longer lens brings them nearer.
distant-pose-rate = Pose rate
    .help = Poses a second for distant actors. Zero treats them like any other.

## HandShape

smear-off = Off
smear-stretch = Stretch
smear-multiples = Multiples
hand-shape-motion = From motion
hand-shape-relaxed = Relaxed
hand-shape-fist = Fist
hand-shape-open = Open
hand-shape-point = Point
hand-shape-peace = V sign
hand-shape-grip = Grip

## Camera

camera-position = Position
    .help = Where the camera stands.
camera-target = Target
    .help = The point in the middle of the picture.
camera-roll = Roll
    .help = Tilts the horizon.
camera-lens = Focal length
    .help = Focal length, on film whose longer side is 36 mm.

## Framing

framing-kind = Shot
    .help = Any but the first is solved from the actors, and so survives recasting.
framing-subject = Subject
    .help = Who the shot shows.
framing-partner = Partner
    .help = Who shares the shot, or whose shoulder or eyes it is taken from.
framing-size = Size
    .help = How much of them is in the picture.
framing-side = Side
    .help = How far round the camera stands. For one actor, 0 faces them and 90 is their left profile.
framing-height = Height
    .help = Above zero the camera looks down, and below it up.
framing-across = Screen position
    .help = Where they stand across the picture. The thirds are at 0.33 either way.
framing-crossed = Cross the line
    .help = Films from the other side of the line between the two.
framing-clear = Clear view
    .help = Moves the camera as little as it must to stay out of walls, and to have nothing over a face. Turn it off for just this angle.
framing-follow = Follow
    .help = How far the camera goes along when they move.

## Moves

moves-push = Dolly
    .help = The share of the way to its target that the camera has gone. Below zero it has pulled out.
moves-orbit = Orbit
    .help = Carries the camera round its target, to the right.
moves-pan = Pan
    .help = Turns the camera to the right.
moves-tilt = Tilt
    .help = Turns the camera upwards.
moves-zoom = Zoom
    .help = Magnifies the picture from where the camera stands.
moves-ride = Along the path
    .help = How far the camera has ridden along its path, if it has one.
moves-shake = Shake
    .help = A tenth is a hand-held camera, and one an explosion.
moves-shake-speed = Shake speed
    .help = Jolts a second.

## ShotKind

shot-kind-free = Manual
shot-kind-single = Single
shot-kind-over-shoulder = Over the shoulder
shot-kind-two-shot = Two-shot
shot-kind-point-of-view = Point of view
shot-kind-group = Group

## ShotSize

shot-size-extreme-close-up = Extreme close-up
shot-size-close-up = Close-up
shot-size-bust = Bust
shot-size-medium = Medium
shot-size-knee = Knee
shot-size-full = Full
shot-size-wide = Wide

## EffectCue

effect-cue-start = Start
    .help = Counted from the start of the cut.
effect-cue-length = Length
    .help = How long it emits. At zero it is the effect's own.
effect-cue-holder = Attached to
    .help = The actor whom it follows.
effect-cue-upright = Keep upright
    .help = It faces as its actor does, however the bone turns.
effect-cue-position = Position
    .help = From its actor or bone, or else in the world.
effect-cue-rotation = Rotation
    .help = Y turns it round; X and Z tip it over.
effect-cue-scale = Scale
    .help = One is the effect's own size.
effect-cue-hue = Hue shift
    .help = Turns all its colours round the wheel.
effect-cue-target = Target
    .help = The actor whom its flying parts hit.
effect-cue-aim = Target point
    .help = With no target, where they fly to, from where it starts.

## Event

event-name = Name
    .help = What the game knows the event by.
event-start = Frame
    .help = Counted from the start of the cut.
event-variable = Set variable
    .help = The name of a variable that the event sets, even when the scene is skipped.
event-value = Value
    .help = The variable's new value. Left empty, it is `true`.

## Line

line-label = Line id
    .help = What sheets, voice files and games know the line by. Left empty, Koma makes one up.
line-text = Text
    .help = What is said. ｜漢字《かんじ》 gives ruby, and {"{"}name{"}"} a variable's value.
line-start = Start
    .help = Counted from the start of the cut.
line-length = Length
    .help = A line may run on into the next cut, until a line starts there.
line-unspoken = Thought
    .help = The speaker's mouth stays still.
line-reading = Reading
    .help = The line in kana, for the mouth to follow where the text has kanji.
line-voice = Voice
    .help = A WAV, AIFF, FLAC, MP3, M4A, Ogg or Opus file, which is heard and which the mouth follows.
line-gain = Gain
    .help = How much louder than its file the voice is.
line-timing = Timing
    .help = A VOICEVOX .lab or Rhubarb JSON file, which the mouth follows in place of the voice.
line-waits = Wait for input
    .help = The story stops at the end of the line. A line with choices always waits.

## Choice

choice-text = Answer
    .help = What the player reads.
choice-then = Go to
    .help = Where the story goes if this is chosen.
choice-variable = Set variable
    .help = The name of a variable that this choice sets.
choice-value = Value
    .help = The variable's new value. Left empty, it is `true`.

## Subtitles

subtitles-shown = Show lines
    .help = Draws each line at the foot of the picture. Choices are always drawn.
subtitles-style = Style
    .help = Edged letters over the picture, or a box with a name plate.
subtitles-names = Show speakers
    .help = Puts the speaker's name above the line.
subtitles-typewriter = Typewriter
    .help = Letters a second, or faster if the line is short. At zero a line appears whole.
subtitles-font = Font
    .help = A font file. The system's fonts draw whatever it lacks.
subtitles-size = Text size
    .help = At one, a letter is a twentieth of the picture's shorter side.
subtitles-color = Text colour
    .help = The colour of the line's letters.
subtitles-accent = Accent
    .help = The colour of the speaker's name or plate, and of the choice in hand.
subtitles-box-color = Box colour
    .help = The colour of the dialogue box and of choices.
subtitles-box-opacity = Box opacity
    .help = How much of the picture the box hides.
subtitles-choices-across = Choice position
    .help = Minus one is the left of the picture and one the right, clear of a face in the middle.
subtitles-pause = Video pause
    .help = How long a video waits in place of a click. A choice is shown for a second and a half more.

## DialogueStyle

dialogue-style-subtitle = Subtitle
dialogue-style-box = Dialogue box

## Marker

marker-name = Name
    .help = What the marker marks.
marker-start = Frame
    .help = Counted from the start of the cut.

## MotionClip

motion-clip-start = Start
    .help = Counted from the start of the cut.
motion-clip-length = Length
    .help = At zero it lasts until the next motion on its layer. Where it overlaps the next, the two cross-fade.
motion-clip-fade = Fade in
    .help = How long the previous motion takes to give way to this one.
motion-clip-wait-for-fade = Wait for fade
    .help = Stays on its first frame until the fade ends, so that a wind-up is not blended away.
motion-clip-keep-phase = Keep phase
    .help = Takes over the previous motion's place in its cycle, so that the feet stay in step.
motion-clip-offset = Start offset
    .help = Starts this far into the motion.
motion-clip-speed = Playback speed
    .help = Zero holds one pose.
motion-clip-reverse = Reverse
    .help = Plays backwards, from the last frame.
motion-clip-mirror = Mirror
    .help = Exchanges left and right.
motion-clip-stepped = Step frames
    .help = A vertex animation shows only the frames that were baked, and does not blend them.
motion-clip-travel = Root motion
    .help = Off, a motion that moves across the ground stays on the spot.
motion-clip-keep-turn = Keep the turn
    .help = A motion that ends facing another way leaves the actor so, and the next one starts from there.
motion-clip-match-stride = Match stride
    .help = Plays a walk or a run just as fast as the actor's position keys move them, so that the feet do not slide.
motion-clip-ending = Loop mode
    .help = What happens when the motion runs out.
motion-clip-fade-out = Fade out
    .help = How long it takes to give way, if it ends before the next motion.
motion-clip-mask = Layer
    .help = The bones that it moves. The others go on with the motions under it.
motion-clip-keep-aim = Keep aim
    .help = The upper body or the arms point as they do in the whole motion, whatever the stance under them.
motion-clip-additive = Additive
    .help = Adds how the motion differs from its first frame, instead of replacing what is under it.
motion-clip-weight = Weight
    .help = How strongly it shows.

## Mask

mask-body = Whole body
mask-upper-body = Upper body
mask-arms = Arms
mask-left-arm = Left arm
mask-right-arm = Right arm
mask-head = Head
mask-picked = Selected bones
mask-over = Whole body, on top

## Actions, pins and posture

action-kind = Action
    .help = What the actor does.
action-start = Start
    .help = The frame on which the actor sets about it. It waits while anyone who takes part is busy.
action-length = Length
    .help = The time that it must take, with the walk into range. A hold lasts longer, and anything else goes faster or slower. At zero, it takes its natural time.
action-target = Target
    .help = The actor or prop that it is done to.
action-prop = Prop
    .help = The prop that it is done with. With none, it is whatever the actor is holding.
action-hand = Side
    .help = The hand or foot that acts.
action-part = Body part
    .help = Where it lands on the other person.
action-reaction = Reaction
    .help = How the other person takes the blow.
action-gait = Approach
    .help = Whether to walk or run into range.
action-already-done = Already done
    .help = It is over before the cut begins: the cut opens with them seated, holding the prop, or by the door.
pin-start = Start
    .help = The first frame of whole contact.
pin-length = Length
    .help = How long the contact lasts.
pin-limb = Limb
    .help = The hand or foot that is pinned.
pin-target = Pinned to
    .help = The actor or prop that the point goes with. With none, it is on the set.
pin-point = Point
    .help = Where the contact is, counted from what it is pinned to.
pin-on-surface = Keep on the surface
    .help = Moves the point onto the body of whoever plays the target.
pin-shape = Hand shape
    .help = The fingers while it is pinned. A fist touches with its knuckles, and a pointing hand with its fingertip.
pin-ease-in = Ease in
    .help = The time before its start in which the limb comes to it.
pin-ease-out = Ease out
    .help = The time after its end in which the limb leaves it.
pin-arc = Arc
    .help = How high the limb is lifted on its way there and back.
pin-weights-left-hand = Left hand
    .help = How much of its pins the left hand follows.
pin-weights-right-hand = Right hand
    .help = How much of its pins the right hand follows.
pin-weights-left-foot = Left foot
    .help = How much of its pins the left foot follows.
pin-weights-right-foot = Right foot
    .help = How much of its pins the right foot follows.
posture-seated = Seated
    .help = How far the actor has sat down, on a seat that is right over their place.
posture-seat-height = Seat height
    .help = The height of the seat above the floor.
posture-at-table = At a table
    .help = Seated, the hands rest on a table and gesture above it.
posture-table-height = Table height
    .help = The height of the table above the floor.
posture-table-distance = Table distance
    .help = From the middle of the seat to the table's edge.
posture-crouch = Crouch
    .help = Bends the knees, with the feet where they are.
posture-lean = Lean
    .help = Bends forwards from the hips, or backwards below zero.
posture-head-tilt = Head tilt
    .help = Bows the head, or tips it back below zero.
posture-left-carry = Carry on the left
    .help = Keeps the left hand level and in front, as for a mug.
posture-right-carry = Carry on the right
    .help = Keeps the right hand level and in front, as for a mug.
posture-carry-width = Load width
    .help = The width of something that is carried between both hands.
prop-mark-position = Position
    .help = Where it is on the prop.
prop-mark-rotation = Rotation
    .help = The way that one sits, or that the hand is turned.
action-kind-sit = Sit
action-kind-stand-up = Stand up
action-kind-pick-up = Pick up
action-kind-put-down = Put down
action-kind-hand-over = Hand over
action-kind-slide = Slide across
action-kind-drink = Drink
action-kind-eat = Eat
action-kind-read = Read
action-kind-open = Open
action-kind-close = Close
action-kind-point = Point at
action-kind-touch = Touch
action-kind-grab = Grab
action-kind-shake-hands = Shake hands
action-kind-hold-hands = Hold hands
action-kind-pat = Pat on the head
action-kind-hug = Hug
action-kind-punch = Punch
action-kind-kick = Kick
action-kind-slap = Slap
action-kind-slash = Slash
body-part-automatic = Automatic
body-part-head = Head
body-part-face = Face
body-part-collar = Collar
body-part-shoulder = Shoulder
body-part-chest = Chest
body-part-stomach = Stomach
body-part-arm = Arm
body-part-leg = Leg
reaction-flinch = Flinch
reaction-fall = Fall
reaction-block = Block
reaction-nothing = None
handedness-automatic = Automatic
handedness-left = Left
handedness-right = Right
limb-left-hand = Left hand
limb-right-hand = Right hand
limb-left-foot = Left foot
limb-right-foot = Right foot
prop-mark-kind-seat = Seat
prop-mark-kind-grip = Grip

## Ending

ending-loop = Loop
ending-hold = Hold last pose
ending-release = Fade out
ending-natural = Automatic

## Overlay

speed-ramp-start = Start
    .help = Counted from the start of the cut.
speed-ramp-length = Length
    .help = The cut grows or shrinks to suit, and what comes later moves along.
speed-ramp-speed = Speed
    .help = How fast bodies, props, hair and effects go. Zero is a hit-stop. Voices, sounds and the camera keep real time.
speed-ramp-ease-in = Ease in
    .help = The frames that it takes to reach its speed.
speed-ramp-ease-out = Ease out
    .help = The frames that it takes to come back to normal speed.
pose-hold-start = Start
    .help = The frame whose pose is held, counted from the start of the cut.
pose-hold-length = Length
    .help = The motion goes on unseen, and the actor catches up with it afterwards.
overlay-text = Text
    .help = A title. ｜漢字《かんじ》 gives ruby.
overlay-picture = Picture
    .help = A PNG, JPEG or WebP file, which lies under the text.
overlay-start = Start
    .help = Counted from the start of the cut.
overlay-length = Length
    .help = It may run on into later cuts.
overlay-across = Position X
    .help = Where its middle is: minus one is the left edge, and one the right.
overlay-up = Position Y
    .help = Where its middle is: minus one is the foot, and one the top.
overlay-size = Size
    .help = At one, a letter is a tenth of the picture's shorter side and a picture just fits.
overlay-color = Text colour
    .help = The colour of the letters.
overlay-opacity = Opacity
    .help = How much of the shot it hides.
overlay-fade-in = Fade in
    .help = How long it takes to appear.
overlay-fade-out = Fade out
    .help = How long it takes to go.

## SoundClip

sound-clip-cue = Cue
    .help = What is to be heard, as a script says it. It names the clip.
sound-clip-file = File
    .help = A WAV, AIFF, FLAC, MP3, M4A, Ogg or Opus file.
sound-clip-start = Start
    .help = Counted from the start of the cut, or for music of the scene.
sound-clip-length = Length
    .help = At zero it lasts until its file ends, or if it loops, until the scene does.
sound-clip-offset = Start offset
    .help = Starts this far into the file.
sound-clip-gain = Gain
    .help = How much louder than its file it is. Minus six is half the level.
sound-clip-fade-in = Fade in
    .help = How long it takes to reach its level.
sound-clip-fade-out = Fade out
    .help = How long it takes to die away, before its own end or the scene's.
sound-clip-loops = Loop
    .help = Starts again when the file runs out.

## Crowd

crowd-shape = Layout
    .help = Level ground, or the rising rows of a stand.
crowd-count = Members
    .help = How many there are.
crowd-width = Width
    .help = How far it reaches from side to side.
crowd-depth = Depth
    .help = How far it reaches from front to back.
crowd-round = Round
    .help = The area is an oval.
crowd-clearing = Clear radius
    .help = The radius of a space that is left in the middle.
crowd-rise = Row height
    .help = How much higher each row of a stand is.
crowd-facing = Facing
    .help = Where its members look.
crowd-seed = Random seed
    .help = Another number deals everything out anew.
crowd-tints = Tints
    .help = How much the members' colours and heights differ.
crowd-dyes = Dyes
    .help = How far the hues of their hair and clothes differ. Dark skin is dyed too.
crowd-speed = Speed
    .help = How fast a cycle of a motion runs.
crowd-tempo = Playback speed
    .help = How often a cycle recurs. If that is sooner than it ends, it just repeats.
crowd-spread = Spread
    .help = How much each member's speed and tempo differ.
crowd-stagger = Stagger
    .help = How far apart their start times are. At zero they start together.
crowd-full-within = Full detail distance
    .help = Nearer members are whole models. Distances are for a 45 mm lens.
crowd-reduced-within = Low detail distance
    .help = Then come models at eight poses a second.
crowd-baked-within = Baked distance
    .help = Then come vertex animations, and beyond them imposters.
crowd-most-models = Max models
    .help = Only so many of the nearest in sight are not imposters.

## Imposters

imposters-cameras = Cameras
    .help = How many views there are, round the character.
imposters-poses = Poses
    .help = How many pictures a cycle of the motion has.
imposters-pitch = Pitch
    .help = How steeply the cameras look down.
imposters-distance = Distance
    .help = How far off the cameras stand, for a character 1.5 m tall.
imposters-position = Position
    .help = Moves the ring, and the point that it looks at, from the character's middle.
imposters-tile = Tile size
    .help = The side of one picture.

## CrowdShape

crowd-shape-area = Area
crowd-shape-stand = Stand

## Facing

facing-forwards = Forwards
facing-middle = Centre
facing-anywhere = Random

## Cut

cut-name = Name
    .help = A few words to tell the cut by.
cut-length = Length
    .help = Shortening a cut keeps whatever lies past its end.
cut-notes = Notes
    .help = For the storyboard. They are never in the picture.
cut-cutaway = Cut away a wall
    .help = Takes out the wall between the camera and what it looks at, for this cut alone, so that it can stand outside a small room.
cut-condition = Condition
    .help = The story passes the cut by unless this holds: `brave`, `not brave`, `route = forest` or `route != forest`.
cut-then = Next
    .help = Where the story goes when the cut ends.

## Light

light-heading = Heading
    .help = Where the light comes from: zero is the front of the stage. In Koma's look it moves only the ground shadow.
light-elevation = Elevation
    .help = How high the light stands above the horizon.
light-color = Colour
    .help = The light's colour.
light-brightness = Brightness
    .help = With the ambient light, one shows textures as painted.
light-ambient = Ambient
    .help = Light from the sky, which lifts the shadows.
light-shadow = Ground shadow
    .help = How dark the actors' shadows on the ground are.

## Place

place-position = Position
    .help = Where the actor's feet are.
place-rotation = Rotation
    .help = Y turns the actor round; X and Z tip them over.
place-scale = Scale
    .help = One is the model's own size.
place-grounded = On the ground
    .help = Stands on the ground that is within a step of the position, and follows slopes and stairs. Turn it off for what hovers or hangs.
place-visible = Visible
    .help = A hidden actor can still speak.

## Effect

effect-seconds = Length
    .help = How long it goes on emitting, unless its cue has a length.
effect-home = Default position
    .help = Where it is put when it is added to a cut.

## Emitter

emitter-name = Name
    .help = What the part is called in its effect.
emitter-shape = Shape
    .help = What each particle is.
emitter-model = Model
    .help = A glTF or FBX mesh.
emitter-size = Size
    .help = How wide a particle is, before its curve.
emitter-proportions = Proportions
    .help = Stretches it along its own axes.
emitter-turn = Rotation
    .help = How it is turned. Facing the camera, only Z counts.
emitter-spin = Spin
    .help = How fast it turns.
emitter-tumbles = Tumble
    .help = Each starts at any angle, and spins its own way.
emitter-faces-camera = Billboard
    .help = It is turned to the picture, wherever the camera is.
emitter-stretch = Stretch
    .help = Facing the camera, it is drawn out by so much of its travel.
emitter-start = Start
    .help = When the first particles come.
emitter-count = Count
    .help = How many come at once.
emitter-rate = Emission rate
    .help = How many times a second they come again. At zero they come once.
emitter-warm = Prewarm
    .help = It starts as if it had been repeating for ever, as rain should.
emitter-life = Lifetime
    .help = At zero it lasts as long as the effect, and goes where that goes.
emitter-variety = Randomness
    .help = How much the particles' lives, sizes and speeds differ.
emitter-fade-out = Fade out
    .help = The whole part fades over this time, and is gone when the effect ends.
emitter-offset = Position
    .help = Where particles start.
emitter-area = Area
    .help = The size of a box there, anywhere in which they start.
emitter-velocity = Velocity
    .help = Metres a second, for all alike.
emitter-burst = Radial speed
    .help = Metres a second along each axis, in a direction of each one's own.
emitter-gravity = Gravity
    .help = Metres a second, each second. Below zero they rise.
emitter-drag = Drag
    .help = How quickly they lose their speed.
emitter-flies = Fly to the target
    .help = It reaches the cue's target as its life ends.
emitter-arc = Arc
    .help = How high it rises on the way.
emitter-shake = Shake
    .help = How far it jitters.
emitter-jolt = Camera shake
    .help = Shakes the camera, by its opacity.
emitter-mixing = Blend mode
    .help = How it is laid over what is behind it.
emitter-picture = Texture
    .help = With none it is plain.
emitter-color = Colour
    .help = Multiplies the picture, at birth.
emitter-end-color = End colour
    .help = The same at the end of its life.
emitter-glow = Brightness
    .help = Above one it blooms. For a distortion, how strong that is.
emitter-heat = White core
    .help = Leaves the picture's whitest parts white.
emitter-hue = Hue shift
    .help = Turns its colours round the wheel.
emitter-hue-spread = Hue spread
    .help = Each particle is turned by up to this much more.
emitter-mask = Mask
    .help = Blends the picture out where this is dark or clear. It does not scroll.
emitter-matcap = Matcap
    .help = A picture of a sphere, which shades a mesh.
emitter-lit = Lit
    .help = It takes the scene's light and shade.
emitter-two-sided = Two-sided
    .help = A mesh is seen from behind and from inside too.
emitter-projected = Screen-projected
    .help = The picture stays flat on the screen, and the shape is a window on it.
emitter-dissolves = Dissolve
    .help = It is eaten away wherever noise is under the Dissolve curve.
emitter-in-front = In front
    .help = It is drawn over everything, the dialogue box too.
emitter-columns = Sheet columns
    .help = The picture is a sheet of frames, in reading order.
emitter-rows = Sheet rows
    .help = How many rows of frames it has.
emitter-sheet-rate = Sheet frame rate
    .help = Frames a second. At zero the sheet plays once in a life.
emitter-scroll-across = Scroll X
    .help = Widths of the picture a second.
emitter-scroll-up = Scroll Y
    .help = Heights of the picture a second.
emitter-dissolves-actor = Dissolve the actor
    .help = The actor that the effect is on is eaten away by the Dissolve curve.

## Home

home-feet = Actor's feet
home-chest = Actor's chest
home-hand = Actor's hand
home-world = World origin
home-within = Sub-effect only

## Shape

shape-card = Quad
shape-disc = Ground quad
shape-arc = Arc
shape-ring = Ring
shape-tube = Cylinder
shape-ball = Sphere
shape-shard = Shard
shape-model = Mesh
shape-screen = Full screen
shape-nothing = None

## Mixing

mixing-add = Additive
mixing-alpha = Alpha blend
mixing-distort = Distort the screen
mixing-invert = Invert the screen

## Features

features-blinks = Blinks
    .help = Blinks a minute, with more on large turns of the head. At zero, key Eyes closed to blink by hand.
features-darts = Eye darts
    .help = Small, quick shifts of the eyes.
features-mouth-style = Lip sync
    .help = Stepped mouths are shut, half open or open, and change twelve times a second at most.
features-mouth-size = Mouth opening
    .help = How wide the mouth opens to talk.
features-duck = Expression ducking
    .help = How far talking holds down the expression's own mouth.
features-brows-side = Brows side
    .help = At one only the character's left brow acts, and at minus one only the right.
features-eyes-side = Eyes side
    .help = At one only the character's left eye acts, and at minus one only the right.
features-mouth-side = Mouth side
    .help = At one only the left of the mouth acts, and at minus one only the right.

## FaceExpression

face-expression-name = Name
    .help = What the expression is called.

## FaceBind

face-bind-weight = Weight
    .help = How far it goes when the channel is at one.

## FaceMap

face-map-extras-height = Extras height
    .help = Moves blush, tears and the other extras up the face.
face-map-extras-size = Extras size
    .help = Spreads or gathers them.

## FacePart

face-part-brows = Brows
face-part-eyes = Eyes
face-part-mouth = Mouth
face-part-extras = Extras

## Channel

channel-brows-up = Brows up
channel-brows-angry = Brows angry
channel-brows-sad = Brows sad
channel-eyes-closed = Eyes closed
channel-eyes-smile = Eyes smiling
channel-eyes-wide = Eyes wide
channel-eyes-narrow = Eyes narrow
channel-eyes-angry = Eyes angry
channel-eyes-sad = Eyes sad
channel-pupils-small = Pupils small
channel-eyes-dull = Eyes dull
channel-look-left = Look left
channel-look-right = Look right
channel-look-up = Look up
channel-look-down = Look down
channel-mouth-smile = Mouth smiling
channel-mouth-frown = Mouth frowning
channel-mouth-wide = Mouth wide
channel-mouth-small = Mouth small
channel-a = Mouth A
channel-i = Mouth I
channel-u = Mouth U
channel-e = Mouth E
channel-o = Mouth O
channel-blush = Blush
channel-tears = Tears
channel-sweat = Sweat drop
channel-anger = Anger mark
channel-gloom = Gloom

## MouthStyle

mouth-style-smooth = Smooth
mouth-style-stepped = Stepped

## MouthShape

mouth-shape-a = A
mouth-shape-i = I
mouth-shape-u = U
mouth-shape-e = E
mouth-shape-o = O
mouth-shape-closed = Closed

## Shading

shading-koma-look = Koma's look
    .help = Off, the model is drawn as its author set it up.
shading-light-turn = Light rotation
    .help = Cheats this actor's light round the picture, anticlockwise.
shading-light-tilt = Light tilt
    .help = Cheats this actor's light away from the camera, for more shade.
shading-tint = Light tint
    .help = Cheats the colour of the light on this actor.
shading-shade = Shade
    .help = How dark the matcap's shade falls.
shading-flatten = Flatten face
    .help = Shades the face as if it faced the camera, which clears blotches round the nose and mouth.
shading-nose = Nose line
    .help = Draws the nose of a flattened face as one stroke.
shading-cartoon = Cartoon map
    .help = How strongly the materials' cartoon maps apply.
shading-outline = Outline
    .help = The line's width, as a share of the picture's height.
shading-brows = Brows through hair
    .help = How clearly the brows show through the actor's own hair.
shading-eyes = Eyes through hair
    .help = How clearly the eyes show through the actor's own hair.
shading-rim = Rim light
    .help = A thin light along the edge that is turned from the main light.
shading-rim-color = Rim colour
    .help = The rim light's colour.

## Matcap

matcap-angle = Light angle
    .help = Where the light stands round the picture: zero is the right, and 90 the top.
matcap-tilt = Light tilt
    .help = Zero lights from the camera, 90 from the side and 180 from behind.
matcap-lit = Lit tone
    .help = The colour where the light falls.
matcap-shade = Shade tone
    .help = The colour of the first shade.
matcap-shade-edge = Shade edge
    .help = Higher gives more shade.
matcap-deep = Deep tone
    .help = The colour of the second, deeper shade.
matcap-deep-edge = Deep edge
    .help = Higher gives more deep shade.
matcap-softness = Softness
    .help = Blurs the edges between tones.
matcap-gain = Gain
    .help = Multiplies every tone, or the picture.
matcap-highlight = Highlight
    .help = How bright the highlight is. In the characters' light it falls on hair.
matcap-highlight-size = Highlight size
    .help = The highlight's thickness.
matcap-highlight-stretch = Stretch
    .help = Draws the highlight out sideways, from a spot to a ring.
matcap-picture = Picture
    .help = A picture of a sphere, in place of the tones and the highlight.

## MaterialLook

material-look-outline = Outline
    .help = Multiplies the actor's outline width. Zero draws none.
material-look-own-ink = Custom colour
    .help = Off, the outline is a dark shade of the surface beside it.
material-look-ink = Outline colour
    .help = Used when the material has its own colour.
material-look-shine = Shine
    .help = Gives the matcap's highlight to a material that is not hair, such as armour.
material-look-cartoon-map = Cartoon map
    .help = White changes nothing. Less red forces shade, less green hides the highlight, and less blue draws lines.

## Look

look-name = Name
    .help = What the look is called.
look-blend = Blend mode
    .help = Multiplying tints and darkens; adding makes a glow.
look-drain = Desaturate
    .help = Turns the character's own colours grey first.
look-wash = Wash
    .help = Evens the character's own colours out to one pale tone first.
look-dim = Dim to
    .help = Multiplies the character first, so that an added glow shows even on white.
look-speckle = Speckle
    .help = Mottles the surface, like stone.
look-ink-amount = Outline override
    .help = How far the outline takes the look's colour.
look-ink = Outline colour
    .help = The outline's colour under this look.

## Role

role-face = Face
role-brow = Brow
role-eye = Eye
role-mouth = Mouth
role-hair = Hair
role-skin = Skin
role-cloth = Cloth

## Blend

blend-multiply = Multiply
blend-add = Add

## Named tracks

track-weight = Weight
    .help = How strongly it shows.
track-node-move = Move
    .help = How far it is moved from where the file has it, along the set's axes.
track-node-turn = Rotation
    .help = How far it is turned about its hinge.
track-node-shown = Visible
    .help = Whether it is there, from this cut on.
track-bone-scale = Scale
    .help = Draws the bone larger or smaller, with all that hangs from it. What it holds keeps its own size.
track-turn = Rotation
    .help = Added to the motion, about the axes of a T-pose: X to the left, Y up and Z forwards.
track-hips-shift = Hips offset
    .help = Moves the hips while the feet stay planted, in hundredths of the leg's length: X to the left, Y up and Z forwards.

## Post

post-blur = Blur
    .help = Blurs what is nearer or farther than the focus.
post-focus = Focus target
    .help = Whose head stays sharp. With nobody, the camera's target does.
post-focus-depth = Focus range
    .help = How deep the part that stays sharp is.
post-bloom = Bloom
    .help = Makes bright parts glow.
post-bloom-threshold = Bloom threshold
    .help = How bright a part must be to glow. White is one.
post-bloom-spread = Bloom radius
    .help = How far the glow reaches.
post-exposure = Exposure
    .help = In stops: one doubles the light.
post-contrast = Contrast
    .help = Pushes tones away from middle grey, or towards it.
post-saturation = Saturation
    .help = At minus one the picture is grey.
post-tint = Tint
    .help = Multiplies the picture by the tint colour.
post-tint-color = Tint colour
    .help = The colour that white becomes under a full tint.
post-lut = LUT
    .help = A .cube file, or a PNG strip or grid. It follows the other grading.
post-lut-weight = LUT weight
    .help = How far the LUT applies.
post-aberration = Chromatic aberration
    .help = Parts red and green from blue towards the edges.
post-aberration-edge = Edge falloff
    .help = Aberration that grows faster towards the corners.
post-vignette = Vignette
    .help = Shades the picture's edges.
post-vignette-color = Vignette colour
    .help = The colour that the edges take.
post-vignette-size = Vignette size
    .help = How far towards the corners the picture stays clear.
post-vignette-softness = Vignette softness
    .help = How far the vignette takes to come in.
post-noise = Film grain
    .help = Film grain, new on every frame.
post-scratches = Scratches
    .help = Dark lines down the picture, as on worn film.
post-scratch-intensity = Scratch rarity
    .help = The level of noise at which a scratch appears. Higher gives fewer.
post-scratch-smooth = Scratch width
    .help = How soft and wide each scratch is.
post-scratch-drift = Scratch drift
    .help = How fast scratches wander sideways.
post-scratch-flicker = Scratch flicker
    .help = How fast scratches come and go.
post-letterbox = Letterbox
    .help = The share of the picture's height that each black bar covers.
post-fade = Fade
    .help = Fades the picture, but not its subtitles, to a colour.
post-fade-color = Fade colour
    .help = The colour that the picture fades to.

## Character

character-name = Name
    .help = What the character is called in the assets panel.
character-model = Model
    .help = A VRM, glTF, GLB or FBX file. Choose another to recast every actor who plays this character.

## Motion

motion-name = Name
    .help = What the motion is called on the timeline.
motion-file = File
    .help = A VRMA, FBX, BVH or glTF file.

## Spring

spring-stiffness = Stiffness
    .help = How strongly it returns to its shape.
spring-drag = Drag
    .help = How soon it stops swinging.
spring-gravity = Gravity
    .help = How much it hangs.
spring-radius = Collision radius
    .help = How far it keeps from the body.

## SavedPose

saved-pose-name = Name
    .help = What the pose is called.

## Scene

scene-name = Name
    .help = What the scene is called, here and on the command line.
scene-width = Width
    .help = The picture's width.
scene-height = Height
    .help = The picture's height.
scene-solid = Solid set
    .help = Actors stand on the set and go round it, and shots find a clear view. When it is off, the set is only a picture.
scene-rate = Frame rate
    .help = Frames a second. Cuts and keys keep their times in seconds when it changes.
format1-scene-width = Width
    .help = The picture's width.
format1-scene-height = Height
    .help = The picture's height.
format1-scene-rate = Frame rate
    .help = Frames a second.

## Actor

actor-name = Name
    .help = Shown above this actor's lines.
actor-is-prop = Prop
    .help = A prop is not offered lines, and is left out when everyone is staged.
actor-is-solid = Solid
    .help = Others go round it. Turn it off for a curtain or a ghost.
actor-is-player = Player
    .help = This actor is steered in play mode. With none, the first who has no tree is.

## Set

stage-group-name = Name
    .help = What the Outliner calls the group.
set-layout-position = Position
    .help = Where the scenery's origin is. The actors start around the world's origin.
set-layout-rotation = Rotation
    .help = Turns the scenery about the place where the actors stand.
set-layout-scale = Scale
    .help = The metres in one unit of the file: 0.01 for centimetres.
set-node-hidden = Hidden
    .help = Leaves it out of the whole scene: it is neither drawn nor in the way.
set-node-solidity = Solid
    .help = Whether people stand on it and go round it. Grass, leaves and shafts of light are found to be not solid.
set-node-hinge = Hinge
    .help = What it turns about. Choose an edge for a door whose origin is elsewhere.
set-mark-kind = Kind
    .help = What the mark stands for.
solidity-automatic = Automatic
solidity-solid = Solid
solidity-not-solid = Not solid
hinge-origin = Origin
hinge-middle = Middle
hinge-first-edge = One edge
hinge-second-edge = The other edge
mark-kind-place = Place
mark-kind-seat = Seat
mark-kind-door = Door
mark-kind-interest = Point of interest
set-model = Scenery
    .help = A model that the actors stand in. Koma proposes its scale and a place to stand.
set-daylight = Daylight
    .help = Tints every cut's light, on the actors and the scenery alike.
set-tint = Set tint
    .help = Tints the scenery and the ground alone, so that the actors stand out.
set-lamps = Lamps
    .help = Lights the scenery's materials whose names start with Lamp.
set-sky = Sky
    .help = The sky's colour overhead.
set-haze = Horizon haze
    .help = The sky's colour a little above the horizon.
set-horizon = Horizon
    .help = The colour of the sky, and of distant ground, at the horizon.
set-clouds = Clouds
    .help = How high the clouds are banked.
set-cloud-light = Cloud light
    .help = The colour of the clouds' sunlit sides.
set-cloud-shade = Cloud shade
    .help = The colour of their other sides.
set-stars = Stars
    .help = How bright the stars are.
set-orb = Sun or moon
    .help = The size of a disc in the sky, with a glow round it.
set-orb-color = Sun colour
    .help = The colour of the sun or the moon.
set-orb-heading = Sun heading
    .help = Where it stands: 180 is behind the stage.
set-orb-height = Sun elevation
    .help = How far it stands above the horizon.
set-ground-shown = Show ground
    .help = Draws level ground at a height of zero.
set-ground = Ground
    .help = The ground's colour.
set-tiles = Tiles
    .help = How clearly the ground shows its one-metre tiles.
set-lut = Set LUT
    .help = Grades the scenery, the ground and the sky, and leaves characters as they are.
set-lut-weight = LUT weight
    .help = How far the set's LUT applies.
set-fog = Fog
    .help = How much it hides at its depth.
set-fog-color = Fog colour
    .help = The colour that distant things take.
set-fog-start = Fog start
    .help = Nothing nearer the camera than this is fogged.
set-fog-depth = Fog depth
    .help = How far beyond that it is as thick as Fog says.
set-cloud-shadows = Coverage
    .help = The share of the set that is under clouds' shadows.
set-cloud-shadow-color = Shadow colour
    .help = What the set is multiplied by under a cloud.
set-cloud-size = Shadow size
    .help = How wide one shadow is.
set-cloud-speed = Shadow speed
    .help = Metres a second over the ground.
set-room-depth = Room depth
    .help = Materials with `window` in their name show a room this deep. At zero they do not.
set-room = Room
    .help = A cube map: a cross, or one of six pictures. With none, Koma's own.
set-window = Window texture
    .help = Laid over each pane, and clear where the room shows. With none, curtains.
set-picture = Backdrop
    .help = A picture in place of the sky. It fills the frame.
set-panorama = Panorama
    .help = The backdrop goes all round the stage, and stays put as the camera turns.

## Scenery

scenery-variant = Variant
    .help = One of the scene's variants or a time of day, in place of the set itself.
scenery-fog = Fog
    .help = Multiplies the set's fog.
scenery-cloud-shadows = Cloud shadows
    .help = Multiplies their cover.
scenery-lamps = Lamps
    .help = Multiplies the light of its lamps and windows.
scenery-grade = Set LUT
    .help = Multiplies its LUT's weight.

## Transition

transition-style = Transition
    .help = How this cut takes over from the one before.
transition-length = Duration
    .help = How long the transition lasts.
transition-angle = Direction
    .help = At zero the wipe goes from left to right, and at 90 downwards.
transition-color = Colour
    .help = The colour that the fade passes through.

## TransitionStyle

transition-style-cut = Straight cut
transition-style-dissolve = Dissolve
transition-style-fade = Fade
transition-style-wipe = Wipe
transition-style-flash = Flash

## Node

node-comment = Comment
    .help = Shown beside the node.
node-disabled = Disabled
    .help = It is skipped, with all that is under it.

## BoardKey

board-key-holds = Type
    .help = Uses of the key are checked against it. Any is for a game's own types.
board-key-initial = Initial value
    .help = A number, true or false, a text, `x;y;z`, or an actor's name. `player` is whoever is steered.

## Sensor

sensor-kind = Type
    .help = What it writes.
sensor-reach = Range
    .help = How far it senses, or the zone's radius.
sensor-angle = Field of view
    .help = How wide the cone is, in all.
sensor-center = Centre
    .help = Where the zone is.
sensor-button = Button
    .help = The flag is on while it is held.

## Declared

declared-role = Role
    .help = Until the game registers it, an action or a condition succeeds.

## Port

port-name = Port
    .help = Its name: a letter, and then letters, digits or underscores.
port-direction = Direction
    .help = A port that is written must be given a key.
port-help = Help
    .help = Shown in its tooltip.

## Controls

controls-speed = Running speed
    .help = Metres a second. At zero, it is the character's own.
controls-strike = Strike motion
    .help = The name of a built-in motion, or of one of the project's.
controls-lands-at = Hit time
    .help = When in the motion the blow lands.
controls-reach = Reach
    .help = It hits everyone this near.
controls-key = Target key
    .help = The number on their blackboard that the blow changes.
controls-amount = Amount
    .help = What is added to that number.

## KeyType

key-type-number = Number
key-type-flag = Flag
key-type-text = Text
key-type-vector = Vector
key-type-actor = Actor
key-type-any = Any

## SensorKind

sensor-kind-position = Position
sensor-kind-range = Range
sensor-kind-sight = Sight cone
sensor-kind-zone = Trigger zone
sensor-kind-input = Player input

## Button

button-move = Move
button-strike = Strike
button-confirm = Confirm
button-cancel = Cancel

## NodeRole

node-role-action = Action
node-role-condition = Condition
node-role-control = Control
node-role-decorator = Decorator
node-role-sub-tree = SubTree

## PortDirection

port-direction-input = Input
port-direction-output = Output
port-direction-in-out = Input and output
port-direction-bidirectional = Bidirectional

## Pose rates

pose-rate-smooth = Smooth
pose-rate-ones = Ones
pose-rate-twos = Twos
pose-rate-threes = Threes

## Timeline

clip-kind-effect = Effect
clip-lane-effects = Effects
clip-kind-event = Event
clip-lane-events = Events
clip-kind-line = Line
clip-lane-lines = Lines
clip-kind-marker = Marker
clip-kind-walk = Walk
clip-kind-action = Action
clip-kind-pin = Pin
clip-kind-motion = Motion
clip-kind-overlay = Overlay
clip-lane-titles = Titles
clip-kind-ramp = Speed ramp
clip-lane-speed = Speed
clip-kind-hold = Hold
clip-kind-sound = Sound
clip-lane-sounds = Sounds

## Eases

ease-smooth = Smooth
ease-linear = Linear
ease-hold = Hold
ease-slow-start = Ease in
ease-slow-end = Ease out
ease-snap = Snap
ease-anticipate = Anticipate
ease-overshoot = Overshoot

## Post sections

post-section-depth-of-field = Depth of field
post-section-bloom = Bloom
post-section-colour = Colour
post-section-lens = Lens
post-section-film = Film
post-section-frame = Frame

## Post presets

post-preset-none = None
post-preset-flashback = Flashback
post-preset-dream = Dream
post-preset-dusk = Dusk
post-preset-night = Night
post-preset-impact = Impact

## Licences

licence-contact = Contact
licence-based-on = Based on
licence-other-permissions = Other permissions
licence-other-terms = Other terms
licence-sexual-use = Sexual use
licence-violence = Violence
licence-credit = Credit
licence-commercial-use = Commercial use
licence-who-may-use-it = Who may use it
licence-required = Required
licence-see-the-other-terms = See the other terms
licence-redistribution-prohibited = Redistribution prohibited
licence-third-parties = Third parties
licence-copyright = Copyright
licence-antisocial-use = Antisocial use
licence-politics-or-religion = Politics or religion
licence-excessive-sexual-use = Excessive sexual use
licence-excessive-violence = Excessive violence
licence-modification = Modification
licence-redistribution = Redistribution
licence-not-required = Not required
licence-allowed-but-not-passing-it-on = Allowed, but not passing it on
licence-individuals-only = Individuals only
licence-only-the-author = Only the author
licence-only-people-with-a-separate-licence = Only people with a separate licence
licence-everyone = Everyone
licence-not-allowed = Not allowed
licence-allowed = Allowed

## Bones

bone-hips = Hips
bone-spine = Spine
bone-chest = Chest
bone-upper-chest = Upper chest
bone-neck = Neck
bone-head = Head
bone-left-eye = Left eye
bone-right-eye = Right eye
bone-jaw = Jaw
bone-left-upper-leg = Left upper leg
bone-left-lower-leg = Left lower leg
bone-left-foot = Left foot
bone-left-toes = Left toes
bone-left-shoulder = Left shoulder
bone-left-upper-arm = Left upper arm
bone-left-lower-arm = Left lower arm
bone-left-hand = Left hand
bone-left-thumb-metacarpal = Left thumb metacarpal
bone-left-thumb-proximal = Left thumb proximal
bone-left-thumb-distal = Left thumb distal
bone-left-index-proximal = Left index proximal
bone-left-index-intermediate = Left index intermediate
bone-left-index-distal = Left index distal
bone-left-middle-proximal = Left middle proximal
bone-left-middle-intermediate = Left middle intermediate
bone-left-middle-distal = Left middle distal
bone-left-ring-proximal = Left ring proximal
bone-left-ring-intermediate = Left ring intermediate
bone-left-ring-distal = Left ring distal
bone-left-little-proximal = Left little proximal
bone-left-little-intermediate = Left little intermediate
bone-left-little-distal = Left little distal
bone-right-upper-leg = Right upper leg
bone-right-lower-leg = Right lower leg
bone-right-foot = Right foot
bone-right-toes = Right toes
bone-right-shoulder = Right shoulder
bone-right-upper-arm = Right upper arm
bone-right-lower-arm = Right lower arm
bone-right-hand = Right hand
bone-right-thumb-metacarpal = Right thumb metacarpal
bone-right-thumb-proximal = Right thumb proximal
bone-right-thumb-distal = Right thumb distal
bone-right-index-proximal = Right index proximal
bone-right-index-intermediate = Right index intermediate
bone-right-index-distal = Right index distal
bone-right-middle-proximal = Right middle proximal
bone-right-middle-intermediate = Right middle intermediate
bone-right-middle-distal = Right middle distal
bone-right-ring-proximal = Right ring proximal
bone-right-ring-intermediate = Right ring intermediate
bone-right-ring-distal = Right ring distal
bone-right-little-proximal = Right little proximal
bone-right-little-intermediate = Right little intermediate
bone-right-little-distal = Right little distal

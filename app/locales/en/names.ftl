## Assets

asset-hina = Hina
asset-ren = Ren
asset-mio = Mio
asset-idle = Idle
asset-arms-crossed = Arms crossed
asset-hand-on-hip = Hand on hip
asset-talk = Talk
asset-explain = Explain
asset-insist = Insist
asset-think = Think
asset-laugh = Laugh
asset-nod = Nod
asset-shake-head = Shake head
asset-bow = Bow
asset-wave = Wave
asset-point = Point
asset-shrug = Shrug
asset-startled = Startled
asset-cheer = Cheer
asset-walk = Walk
asset-run = Run
asset-walk-left = Walk left
asset-walk-right = Walk right
asset-turn-left = Turn left
asset-turn-right = Turn right
asset-sit-down = Sit down
asset-sit = Sit
asset-stand-up = Stand up
asset-sword-ready = Sword ready
asset-sword-swing = Sword swing
asset-hit = Hit
asset-fall = Fall
asset-town = Town square
asset-tavern = Tavern
asset-hilltop = Hilltop
asset-table = Table
asset-chair = Chair
asset-stool = Stool
asset-bench = Bench
asset-barrel = Barrel
asset-crate = Crate
asset-chest = Chest
asset-lamp-post = Lamp post
asset-signpost = Signpost
asset-tree = Tree
asset-bush = Bush
asset-rock = Rock
asset-sword = Sword
asset-staff = Staff
asset-mug = Mug
asset-book = Book
asset-lantern = Lantern
asset-apple = Apple
asset-flag = Flag
asset-glass = Glass pane

## Expressions

expression-neutral = Neutral
expression-smile = Smile
expression-laugh = Laugh
expression-angry = Angry
expression-rage = Rage
expression-sad = Sad
expression-crying = Crying
expression-surprised = Surprised
expression-afraid = Afraid
expression-troubled = Troubled
expression-embarrassed = Embarrassed
expression-smug = Smug
expression-disgusted = Disgusted

## Looks

look-frozen = Frozen
look-heavy-metal = Heavy metal
look-petrified = Petrified
look-fire-glow = Fire glow
look-moonlight = Moonlight
look-backlight = Backlight

## Times of day

time-noon = Noon
time-dusk = Dusk
time-night = Night

mark-back = Back
mark-bar = Bar
mark-bar-stool = Bar stool
mark-behind-the-bar = Behind the bar
mark-bench = Bench
mark-centre = Centre
mark-chair = Chair
mark-clock-tower = Clock tower
mark-door = Door
mark-fountain = Fountain
mark-front = Front
mark-hearth = Hearth
mark-outside = Outside
mark-signpost = Signpost
mark-stall = Stall
mark-stool = Stool
mark-street = Street
mark-tree = Tree
mark-view = View
mark-window = Window

## Effects and their parts

effect-slash = Slash
effect-blade = Blade
effect-echo = Echo
effect-glints = Glints
effect-hit-spark = Hit spark
effect-halo = Halo
effect-star = Star
effect-ring = Ring
effect-sparks = Sparks
effect-aura = Aura
effect-circle = Circle
effect-flames = Flames
effect-motes = Motes
effect-glow-on-the-actor = Glow on the actor
effect-fireball = Fireball
effect-ball = Ball
effect-fire-trail = Fire trail
effect-embers = Embers
effect-explosion = Explosion
effect-smoke = Smoke
effect-fire = Fire
effect-flash = Flash
effect-glow-on-the-target = Glow on the target
effect-shock-wave = Shock wave
effect-air = Air
effect-crown = Crown
effect-stones = Stones
effect-dust = Dust
effect-puffs = Puffs
effect-puff = Puff
effect-petals = Petals
effect-rain = Rain
effect-drops = Drops
effect-near-drops = Near drops
effect-splash = Splash
effect-ripple = Ripple
effect-dissolve = Dissolve
effect-the-actor = The actor
effect-barrier = Barrier
effect-night-sky = Night sky
effect-shell = Shell
effect-fireworks = Fireworks
effect-shells = Shells
effect-peony = Peony
effect-stars = Stars
effect-heart = Heart
effect-willow = Willow
effect-fronds = Fronds
effect-crackle = Crackle
effect-speed-lines = Speed lines
effect-lines = Lines
effect-impact-frame = Impact frame
effect-negative = Negative
effect-ink = Ink

## The renderer's passes

pass-subtitles = Subtitles
pass-resolve = Resolve
pass-particles = Particles
pass-behind = Behind
pass-particles-in-front = Particles in front
pass-shadow = Shadow
pass-skinning = Skinning
pass-probe = Probe
pass-shrink-for-blur = Shrink for blur
pass-blur = Blur
pass-mix-blur = Mix blur
pass-bright-parts = Bright parts
pass-halve = Halve
pass-widen = Widen
pass-scene = Scene
pass-titles = Titles
pass-transition = Transition
pass-effects = Effects

use koma_core::base::Progress;
use koma_core::frame::Imposter;
use koma_core::frame::{Atlas, Figure, Frame};
use koma_core::model::{BakeLimits, Image, SurfacePoint};

use crate::assets::ModelCache;
use crate::gpu::{Gpu, RenderError};
use crate::passes::{
    BackdropPass, FinishPass, Globals, ImposterPass, LayerPass, ParticlePass, PostPass, ShadowPass, SkinPass,
    SurfacePass, SymbolPass, probe,
};
use crate::readback::{Readback, Rows};
use crate::recorder::Recorder;
use crate::statistics::{PassStatistics, Stopwatch};
use crate::targets::Targets;

/// How many sizes of picture keep their targets: a viewport, its quick draft and thumbnails take turns.
const KEPT_SIZES: usize = 5;
/// Pixels on a side. Past this the targets alone take several gigabytes.
const LARGEST_PICTURE: u32 = 8192;

/// Owns a graphics device. It may be moved to a thread of its own.
pub struct Renderer {
    gpu: Gpu,
    models: ModelCache,
    /// The most recently used comes last.
    targets: Vec<Targets>,
    globals: Globals,
    skin: SkinPass,
    shadow: ShadowPass,
    surfaces: SurfacePass,
    symbols: SymbolPass,
    backdrop: BackdropPass,
    imposters: ImposterPass,
    particles: ParticlePass,
    post: PostPass,
    finish: FinishPass,
    layers: LayerPass,
    readback: Readback,
    stopwatch: Option<Stopwatch>,
    passes: Vec<PassStatistics>,
    imposter_draws: usize,
}

/// A picture that the adapter may still be drawing; see [`Renderer::start`].
#[must_use]
pub struct Drawing {
    rows: Rows,
    size: [u32; 2],
    passes: Vec<PassStatistics>,
}

impl Renderer {
    /// Opens the fastest adapter, or a software one where there is no GPU. No display is needed.
    pub fn new() -> Result<Self, RenderError> {
        let gpu = Gpu::open()?;
        let (globals, models) = (Globals::new(&gpu), ModelCache::new(&gpu));
        let shadow = ShadowPass::new(&gpu, &globals);
        let renderer = Self {
            skin: SkinPass::new(&gpu, &models),
            surfaces: SurfacePass::new(&gpu, &globals, &models),
            backdrop: BackdropPass::new(&gpu, &globals, &shadow),
            symbols: SymbolPass::new(&gpu, &globals),
            imposters: ImposterPass::new(&gpu, &globals),
            particles: ParticlePass::new(&gpu, &globals),
            imposter_draws: 0,
            post: PostPass::new(&gpu),
            finish: FinishPass::new(&gpu),
            layers: LayerPass::new(&gpu),
            readback: Readback::default(),
            stopwatch: None,
            passes: Vec::new(),
            targets: Vec::new(),
            shadow,
            models,
            globals,
            gpu,
        };
        let unusable = |error: RenderError| RenderError::Unusable {
            adapter: renderer.adapter_name().into(),
            cause: error.to_string(),
        };
        renderer.gpu.check().map_err(unusable)?;
        Ok(renderer)
    }

    pub fn adapter_name(&self) -> &str {
        &self.gpu.info.name
    }

    /// Whether frames are drawn by the CPU.
    pub fn is_software(&self) -> bool {
        self.gpu.is_software()
    }

    /// Draws a frame at a width and height, and returns it in sRGB.
    pub fn render(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Image, RenderError> {
        let drawing = self.start(frame, size)?;
        self.finish(drawing)
    }

    /// The first half of [`Self::render`]. Starting the next frame before finishing this one keeps the adapter busy.
    pub fn start(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Drawing, RenderError> {
        let most = self.gpu.device.limits().max_texture_dimension_2d.min(LARGEST_PICTURE);
        if size.iter().any(|side| !(1..=most).contains(side)) {
            return Err(RenderError::PictureSize { width: size[0], height: size[1], most });
        }
        let kept = self.targets.iter().position(|targets| targets.size == size).map(|index| self.targets.remove(index));
        self.targets.drain(..self.targets.len().saturating_sub(KEPT_SIZES - 1));
        let mut targets = kept.unwrap_or_else(|| Targets::new(&self.gpu, size));
        let drawing = self.draw(frame, &mut targets)?;
        self.targets.push(targets);
        Ok(drawing)
    }

    /// Waits for a picture that this renderer started.
    pub fn finish(&mut self, Drawing { rows, size: [width, height], passes }: Drawing) -> Result<Image, RenderError> {
        self.passes = passes;
        Ok(Image { width, height, pixels: self.readback.finish(&self.gpu, rows)? })
    }

    /// The passes that drew the last finished frame, in order. A transition's outgoing picture is not among them.
    pub fn passes(&self) -> &[PassStatistics] {
        &self.passes
    }

    /// Has [`Self::passes`] give their times. While it is on, [`Self::start`] waits for the adapter.
    pub fn time_passes(&mut self, is_on: bool) {
        self.stopwatch =
            self.stopwatch.take().filter(|_| is_on).or_else(|| is_on.then(|| Stopwatch::new(&self.gpu))?);
    }

    /// The draw calls that the last frame's imposters took.
    pub fn imposter_draws(&self) -> usize {
        self.imposter_draws
    }

    /// Those of bakes that it can draw.
    pub fn limits(&self) -> BakeLimits {
        BakeLimits::with_side(self.gpu.device.limits().max_texture_dimension_2d)
    }

    /// Bakes an imposter's atlas, unless it has one. A crowd's are baked when it is first drawn.
    pub fn atlas<'a>(&mut self, imposter: &'a Imposter, progress: &Progress) -> Result<&'a Atlas, RenderError> {
        imposter.bake(self.limits(), progress, |frame, size| self.render(frame, size))
    }

    /// A figure's vertices in the world as the vertex shader plays its vertex animation. Without one, there are none.
    pub fn played_points(&mut self, figure: &Figure) -> Result<Vec<SurfacePoint>, RenderError> {
        let both = figure.baked.as_ref().zip(self.models.vat(&self.gpu, figure)?);
        both.map_or(Ok(Vec::new()), |(baked, vat)| probe(&self.gpu, baked, &vat, figure.placement))
    }

    fn draw(&mut self, frame: &Frame, targets: &mut Targets) -> Result<Drawing, RenderError> {
        let outgoing = frame.transition.as_ref().and_then(|crossing| crossing.outgoing.as_ref());
        let outgoing =
            outgoing.map(|(frame, _)| self.draw(frame, targets).and_then(|own| self.finish(own))).transpose()?;
        for imposter in frame.shot.crowds.iter().flat_map(|own| &own.imposters) {
            // One that is too large is among the project's problems.
            if let Err(error) = self.atlas(imposter, &Progress::default())
                && !matches!(error, RenderError::Bake(_))
            {
                return Err(error);
            }
        }
        let (gpu, shot, mut recorder) = (&self.gpu, &frame.shot, Recorder::new(&self.gpu, self.stopwatch.as_ref()));
        let models = self.models.prepare(gpu, shot)?;
        let sprays = self.particles.prepare(gpu, shot, &mut self.models, targets)?;
        self.globals.write(gpu, shot, targets.size);
        let posed = self.skin.run(gpu, &mut recorder, shot, &models)?;
        self.shadow.run(gpu, &mut recorder, shot, &self.globals, &posed);
        {
            let ground = BackdropPass::plain_sky(shot).unwrap_or_default();
            let mut pass = recorder.begin_on("scene", (&targets.scene, &targets.depth), ground);
            pass.set_bind_group(0, &self.globals.group, &[]);
            self.surfaces.prepare(gpu, shot, &posed).draw(&mut pass, |pass| {
                self.backdrop.draw(gpu, pass, shot);
                self.imposter_draws = self.imposters.draw(gpu, pass, shot);
            });
            self.symbols.draw(gpu, &mut pass, shot);
        }
        self.particles.draw_in_scene(gpu, &mut recorder, &sprays, &self.globals, targets);
        if frame.effects.any() {
            self.post.run(gpu, &mut recorder, frame, targets)?;
        } else {
            self.finish.resolve(gpu, &mut recorder, targets, shot.backdrop.is_clear);
        }
        self.layers.run(gpu, &mut recorder, frame, outgoing.as_ref(), targets);
        self.particles.draw_in_front(&mut recorder, &sprays, &self.globals, targets);
        let rows = self.readback.start(gpu, recorder.encoder, targets.picture.texture())?;
        self.stopwatch.iter().try_for_each(|own| own.read(gpu, &mut recorder.passes))?;
        Ok(Drawing { rows, size: targets.size, passes: recorder.passes })
    }
}

#[cfg(test)]
mod tests {
    use koma_core::assets::Library;
    use koma_core::play::Player;

    use super::*;

    #[test]
    fn a_lost_device_is_an_error_at_every_step_and_never_a_panic() {
        let project = koma_authoring::samples::default_sample();
        let player = Player::new(&project, &project.scenes[0], &Library::load(&project));
        let frame = player.frame(&player.moment_at(0));
        for steps_before in 0..3 {
            let mut renderer = match Renderer::new() {
                Err(RenderError::NoAdapter) if std::env::var_os("CI").is_none() => {
                    return eprintln!("skipped: it needs a graphics adapter");
                }
                other => other.unwrap(),
            };
            renderer.time_passes(steps_before == 1);
            let mut started = (0..steps_before).map(|_| renderer.start(&frame, [64, 36]).unwrap()).collect::<Vec<_>>();
            renderer.gpu.device.destroy();
            let finished = started.pop().map(|own| renderer.finish(own));
            for result in finished.into_iter().chain([64, 32].map(|side| renderer.render(&frame, [side, 36]))) {
                assert!(matches!(result, Err(RenderError::Device(_))), "{result:?}");
            }
        }
    }
}

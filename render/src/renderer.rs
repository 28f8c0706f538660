use koma_core::Progress;
use koma_core::bake::{Atlas, Limits};
use koma_core::crowd::Troupe;
use koma_core::model::{Image, Point};
use koma_core::play::{Figure, Frame};

use crate::assets::ModelCache;
use crate::gpu::{Gpu, RenderError};
use crate::passes::{
    BackdropPass, FinishPass, Globals, ImposterPass, LayerPass, ParticlePass, PostPass, ShadowPass, SkinPass,
    SurfacePass, SymbolPass, probe,
};
use crate::recorder::Recorder;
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
    passes: Vec<&'static str>,
    imposter_draws: usize,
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
        let most = self.gpu.device.limits().max_texture_dimension_2d.min(LARGEST_PICTURE);
        if size.iter().any(|side| !(1..=most).contains(side)) {
            return Err(RenderError::PictureSize { width: size[0], height: size[1], most });
        }
        let kept = self.targets.iter().position(|targets| targets.size == size).map(|index| self.targets.remove(index));
        self.targets.drain(..self.targets.len().saturating_sub(KEPT_SIZES - 1));
        let mut targets = kept.unwrap_or_else(|| Targets::new(&self.gpu, size));
        let picture = self.draw(frame, &mut targets)?;
        self.targets.push(targets);
        Ok(picture)
    }

    /// The names of the passes that drew the last frame, in order.
    pub fn passes(&self) -> &[&'static str] {
        &self.passes
    }

    /// The draw calls that the last frame's imposters took.
    pub fn imposter_draws(&self) -> usize {
        self.imposter_draws
    }

    /// Those of bakes that it can draw.
    pub fn limits(&self) -> Limits {
        Limits::with_side(self.gpu.device.limits().max_texture_dimension_2d)
    }

    /// Bakes a troupe's atlas, unless it has one. A crowd's are baked when it is first drawn.
    pub fn atlas<'a>(&mut self, troupe: &'a Troupe, progress: &Progress) -> Result<&'a Atlas, RenderError> {
        troupe.bake(self.limits(), progress, |frame, size| self.render(frame, size))
    }

    /// A figure's vertices in the world as the vertex shader plays its vertex animation. Without one, there are none.
    pub fn played_points(&mut self, figure: &Figure) -> Result<Vec<Point>, RenderError> {
        let both = figure.baked.as_ref().zip(self.models.vat(&self.gpu, figure)?);
        both.map_or(Ok(Vec::new()), |(baked, vat)| probe(&self.gpu, baked, &vat, figure.placement))
    }

    fn draw(&mut self, frame: &Frame, targets: &mut Targets) -> Result<Image, RenderError> {
        let outgoing = frame.crossing.as_ref().and_then(|crossing| crossing.outgoing.as_ref());
        let outgoing = outgoing.map(|(frame, _)| self.draw(frame, targets)).transpose()?;
        for troupe in frame.shot.crowds.iter().flat_map(|own| &own.troupes) {
            // One that is too large is among the project's problems.
            if let Err(error) = self.atlas(troupe, &Progress::default())
                && !matches!(error, RenderError::Bake(_))
            {
                return Err(error);
            }
        }
        let (gpu, shot, mut recorder) = (&self.gpu, &frame.shot, Recorder::new(&self.gpu));
        let models = self.models.prepare(gpu, shot)?;
        let sprays = self.particles.prepare(gpu, shot, &mut self.models, targets)?;
        self.globals.write(gpu, shot, targets.size);
        let posed = self.skin.run(gpu, &mut recorder, shot, &models)?;
        self.shadow.run(gpu, &mut recorder, shot, &self.globals, &posed);
        {
            let mut pass = recorder.begin("scene", &targets.scene, Some(&targets.depth));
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
        self.passes = recorder.passes;
        targets.read(gpu, recorder.encoder)
    }
}

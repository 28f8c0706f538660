//! A module for each pass, with its WGSL beside it, and here the order that they run in.
//!
//! A pass records nothing itself. It makes what it needs on the device, and adds its draws to the frame as data.

mod backdrop;
mod clouds;
mod fullscreen;
mod globals;
mod imposters;
mod layers;
mod particles;
mod post;
mod resolve;
mod shadow;
mod skin;
mod surface;
mod symbols;
mod transition;
pub(crate) mod vat;

use koma_core::frame::{Frame, Shot};

use self::backdrop::BackdropPass;
use self::globals::Globals;
use self::imposters::ImposterPass;
use self::layers::LayerPass;
use self::particles::ParticlePass;
use self::post::PostPass;
use self::resolve::{AlphaOutput, ResolvePass};
use self::shadow::ShadowPass;
use self::skin::SkinPass;
use self::surface::SurfacePass;
use self::symbols::SymbolPass;
use self::transition::TransitionPass;
use crate::RenderError;
use crate::assets::ModelCache;
use crate::commands::{ColorTarget, Pass, RenderPass};
use crate::gpu::Gpu;
use crate::targets::{PICTURE_FORMAT, PictureTarget, PictureUse, Targets};

pub(crate) const COMMON_WGSL: &str = include_str!("common.wgsl");

/// A frame while it is being prepared.
pub(crate) struct FrameContext<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) targets: &'a mut Targets,
    /// Those so far, in order.
    pub(crate) passes: Vec<Pass>,
    pub(crate) imposter_draws: usize,
}

impl FrameContext<'_> {
    fn add(&mut self, pass: impl Into<Pass>) {
        self.passes.push(pass.into());
    }
}

/// Every pass's pipelines and caches.
pub(crate) struct Passes {
    pub(crate) models: ModelCache,
    globals: Globals,
    skin: SkinPass,
    shadow: ShadowPass,
    surfaces: SurfacePass,
    backdrop: BackdropPass,
    imposters: ImposterPass,
    symbols: SymbolPass,
    particles: ParticlePass,
    post: PostPass,
    resolve: ResolvePass,
    transition: TransitionPass,
    layers: LayerPass,
}

impl Passes {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let models = ModelCache::new(gpu);
        let globals = Globals::new(gpu);
        Self {
            skin: SkinPass::new(gpu, &models),
            surfaces: SurfacePass::new(gpu, &globals, &models),
            backdrop: BackdropPass::new(gpu, &globals),
            imposters: ImposterPass::new(gpu, &globals),
            symbols: SymbolPass::new(gpu, &globals),
            particles: ParticlePass::new(gpu, &globals),
            post: PostPass::new(gpu),
            resolve: ResolvePass::new(gpu),
            transition: TransitionPass::new(gpu),
            layers: LayerPass::new(gpu),
            shadow: ShadowPass::new(gpu, &globals),
            globals,
            models,
        }
    }

    /// Adds all the passes of a frame.
    pub(crate) fn frame(
        &mut self,
        context: &mut FrameContext,
        frame: &Frame,
        output: &PictureTarget,
    ) -> Result<(), RenderError> {
        self.nested_frame(context, frame, output, 0)
    }

    /// Adds the passes of one tile of an imposter's atlas, which has straight alpha and no effects.
    pub(crate) fn atlas_tile(&mut self, context: &mut FrameContext, shot: &Shot) -> Result<(), RenderError> {
        let globals = self.globals.bind_group(context.gpu, shot, context.targets.size);
        self.scene(context, shot, &globals)?;
        let output = PictureTarget { color: ColorTarget::Output, format: PICTURE_FORMAT };
        self.resolve.prepare(context, AlphaOutput::Cutout, &output);
        Ok(())
    }

    /// `depth` counts the transitions that `frame` is the outgoing picture of.
    fn nested_frame(
        &mut self,
        context: &mut FrameContext,
        frame: &Frame,
        output: &PictureTarget,
        depth: usize,
    ) -> Result<(), RenderError> {
        // In a transition each side is finished in a texture of its own, and the two are then mixed into the output.
        let mut picture = output.clone();
        let mut mix = None;
        if let Some((outgoing_frame, reveal)) =
            frame.transition.as_ref().and_then(|transition| transition.outgoing.as_ref())
        {
            let outgoing = context.targets.picture(context.gpu, PictureUse::Outgoing { depth });
            let incoming = context.targets.picture(context.gpu, PictureUse::Incoming { depth });
            self.nested_frame(context, outgoing_frame, &PictureTarget::from(&outgoing), depth + 1)?;
            picture = PictureTarget::from(&incoming);
            mix = Some(self.transition.prepare(context, *reveal, &outgoing, &incoming, output));
        }

        let shot = &frame.shot;
        let globals = self.globals.bind_group(context.gpu, shot, context.targets.size);
        self.scene(context, shot, &globals)?;
        let particles = self.particles.prepare(context, shot, &mut self.models, &globals, output)?;
        context.passes.extend(particles.in_scene);
        if frame.effects.any() {
            self.post.prepare(context, frame, &picture)?;
        } else {
            let alpha = if shot.backdrop.is_clear { AlphaOutput::Premultiplied } else { AlphaOutput::Opaque };
            self.resolve.prepare(context, alpha, &picture);
        }
        context.passes.extend(mix);
        self.layers.prepare(context, frame, output);
        context.passes.extend(particles.in_front);
        Ok(())
    }

    /// Skinning, shadows, and then everything in the shot but its particles.
    fn scene(&mut self, context: &mut FrameContext, shot: &Shot, globals: &wgpu::BindGroup) -> Result<(), RenderError> {
        let gpu = context.gpu;
        let figures = self.models.figures(gpu, shot)?;
        let posed = self.skin.prepare(context, shot, &figures)?;
        let shadows = self.shadow.prepare(context, shot, globals, &posed);

        let surfaces = self.surfaces.draws(gpu, shot, globals, &posed, shadows.as_ref());
        let imposters = self.imposters.draws(gpu, shot, globals);
        context.imposter_draws += imposters.len();
        let mut draws = surfaces.before_backdrop;
        draws.extend(self.backdrop.draws(gpu, shot, globals, shadows.as_ref()));
        draws.extend(imposters);
        draws.extend(surfaces.after_backdrop);
        draws.extend(self.symbols.draw(gpu, shot, globals));
        context.add(RenderPass {
            depth: Some(context.targets.depth.clone()),
            clear: Some(backdrop::clear_color(shot)),
            ..RenderPass::over("scene", &context.targets.scene, draws)
        });
        Ok(())
    }
}

//! A scene baked to one GLB: its actors, props, set and cameras, with every frame of the timeline as one animation.

use std::collections::HashSet;

use glam::{Affine3A, Mat4, Vec3};
use koma_core::base::{Loaded, Progress, View};
use koma_core::frame::Figure;
use koma_core::model::{Model, Part, Shading, Transform};
use serde_json::{Value, json};

use super::Exchange;
use super::keys::{Animation, Keys};
use super::story::camera_name;
use crate::formats::gltf_writer::{FLOAT, Writer};

/// The scale of an actor who is hidden. At zero, engines cannot invert their bones.
const HIDDEN: f32 = 1e-5;
const CAMERA: &str = "Camera";
const SET: &str = "Set";

/// `None` under a parent that is scaled to nothing.
fn parts_of(transform: Affine3A) -> Option<Transform> {
    let (scale, rotation, translation) = transform.to_scale_rotation_translation();
    (scale.is_finite() && translation.is_finite() && rotation.length() > 0.5).then(|| Transform {
        translation,
        rotation: rotation.normalize(),
        scale,
    })
}

fn node(name: &str, at: Transform) -> Value {
    json!({"name": name, "translation": at.translation, "rotation": at.rotation.normalize(), "scale": at.scale})
}

/// One node's keys.
#[derive(Default)]
struct Motion([Keys; 3]);

impl Motion {
    fn push(&mut self, frame: i64, at: Transform) {
        self.0[0].push(frame, &at.translation.to_array());
        self.0[1].push_rotation(frame, at.rotation);
        // Rounding leaves a little noise in a scale that never changes.
        self.0[2].push(frame, &at.scale.to_array().map(|own| if (own - 1.0).abs() < 1e-4 { 1.0 } else { own }));
    }

    /// Only what differs from how the node rests. `steps` says which of the three are stepped.
    fn write(&self, out: &mut Writer, animation: &mut Animation, (index, rest): (usize, Transform), steps: [bool; 3]) {
        let rests = [&rest.translation.to_array()[..], &rest.rotation.to_array(), &rest.scale.to_array()];
        for (at, (path, kind)) in
            [("translation", "VEC3"), ("rotation", "VEC4"), ("scale", "VEC3")].into_iter().enumerate()
        {
            if !self.0[at].is_always(rests[at]) {
                animation.add(out, (json!({"node": index, "path": path}), kind), &self.0[at], steps[at]);
            }
        }
    }
}

/// All that an actor does.
#[derive(Default)]
struct Performance {
    /// As they are first seen.
    figure: Option<Figure>,
    place: Motion,
    nodes: Vec<Motion>,
    /// For each part.
    weights: Vec<Keys>,
    holds_poses: bool,
}

impl Performance {
    fn push(&mut self, frame: i64, figure: Option<&Figure>) {
        let Some((figure, place)) = figure.and_then(|own| Some((own, parts_of(own.placement)?))) else {
            return self.place.0[2].push(frame, &[HIDDEN; 3]);
        };
        let model = &self.figure.get_or_insert_with(|| figure.clone()).model;
        self.nodes.resize_with(model.nodes.len(), Motion::default);
        self.weights.resize_with(model.parts.len(), Keys::default);
        self.place.push(frame, place);
        for ((motion, node), world) in self.nodes.iter_mut().zip(&model.nodes).zip(&figure.world) {
            let local =
                parts_of(node.parent.map_or(figure.placement, |parent| figure.world[parent]).inverse() * *world)
                    .unwrap_or(node.rest);
            let is_in_place = local.translation.abs_diff_eq(node.rest.translation, 1e-5);
            motion.push(
                frame,
                if is_in_place { Transform { translation: node.rest.translation, ..local } } else { local },
            );
        }
        for (keys, part) in self.weights.iter_mut().zip(&model.parts).filter(|(_, part)| !part.weights.is_empty()) {
            keys.push(frame, &figure.weights[part.weights.clone()]);
        }
    }
}

/// The file, as it is built.
struct Stage {
    out: Writer,
    animation: Animation,
    roots: Vec<usize>,
    /// Each model's meshes, by part. Actors who share a model share them.
    meshes: Vec<(Loaded<Model>, Vec<Option<usize>>)>,
}

/// A part's joints once each, as places in its skin, and each of its skin's joints' place among those.
fn distinct_joints(model: &Model, part: &Part) -> Option<(Vec<usize>, Vec<u16>)> {
    let joints = &model.skins[part.skin.filter(|_| model.meshes[part.mesh].influence_sets > 0)?].joints;
    let mut seen = HashSet::new();
    let kept: Vec<usize> = (0..joints.len()).filter(|&own| seen.insert(joints[own])).collect();
    let places =
        joints.iter().map(|node| kept.iter().position(|&own| joints[own] == *node).unwrap_or(0) as u16).collect();
    Some((kept, places))
}

impl Stage {
    fn meshes_of(&mut self, figure: &Figure) -> Vec<Option<usize>> {
        let (model, out) = (&figure.model, &mut self.out);
        if let Some((_, known)) = self.meshes.iter().find(|own| own.0 == *model) {
            return known.clone();
        }
        // The scenery has the colours of its time of day. Flat colour is the nearest that glTF comes to toon shading.
        let colors: Vec<_> = if figure.actor.is_some() {
            model.materials.iter().map(|own| own.colors).collect()
        } else {
            figure.colors.to_vec()
        };
        let first_material = out.materials(model, &colors, |own| !matches!(own, Shading::Lit));
        let write = |part: &Part| {
            let (mesh, joints, mut primitives) = (&model.meshes[part.mesh], distinct_joints(model, part), Vec::new());
            for primitive in mesh.primitives.iter().filter(|own| !own.indices.is_empty()) {
                let mut written = out.primitive((model, mesh, primitive), first_material);
                joints.iter().for_each(|(_, places)| out.add_weights(&mut written, (mesh, primitive), places));
                out.add_morphs(&mut written, (mesh, primitive));
                primitives.push(written);
            }
            let names: Vec<String> = (0..)
                .zip(&mesh.morphs)
                .map(|(index, own)| if own.name.is_empty() { format!("Morph {index}") } else { own.name.clone() })
                .collect();
            let mesh = json!({"name": model.nodes[part.node].name, "primitives": primitives, "extras": {"targetNames": names}});
            (!primitives.is_empty()).then(|| out.add("meshes", mesh))
        };
        let meshes: Vec<Option<usize>> = model.parts.iter().map(write).collect();
        self.meshes.push((model.clone(), meshes.clone()));
        meshes
    }

    fn adopt(&mut self, parent: usize, child: usize) {
        let children = &mut self.out.item("nodes", parent)["children"];
        match children.as_array_mut() {
            Some(children) => children.push(child.into()),
            None => *children = json!([child]),
        }
    }

    /// A node of that name, with the model's nodes under it.
    fn cast(&mut self, name: &str, played: &Performance) {
        let Some(figure) = &played.figure else { return };
        let (model, place, steps) =
            (&figure.model, parts_of(figure.placement).unwrap_or(Transform::IDENTITY), played.holds_poses);
        let root = self.out.add("nodes", node(name, place));
        self.roots.push(root);
        played.place.write(&mut self.out, &mut self.animation, (root, place), [steps, steps, true]);
        for (own, motion) in model.nodes.iter().zip(&played.nodes) {
            let facing = if own.parent.is_none() { model.facing } else { glam::Quat::IDENTITY };
            let rest = Transform {
                translation: facing * own.rest.translation,
                rotation: facing * own.rest.rotation,
                ..own.rest
            };
            let index = self.out.add("nodes", node(&own.name, rest));
            self.adopt(own.parent.map_or(root, |parent| root + 1 + parent), index);
            motion.write(&mut self.out, &mut self.animation, (index, rest), [steps; 3]);
        }
        for ((part, mesh), weights) in model.parts.iter().zip(self.meshes_of(figure)).zip(&played.weights) {
            let Some(mesh) = mesh else { continue };
            let index = self
                .out
                .add("nodes", json!({"name": format!("{name} {}", model.nodes[part.node].name).trim(), "mesh": mesh}));
            match part.skin.map(|skin| &model.skins[skin]).zip(distinct_joints(model, part)) {
                Some((skin, (kept, _))) => {
                    let binds: Vec<Mat4> = kept.iter().map(|&own| skin.inverse_binds[own].into()).collect();
                    let joints: Vec<usize> = kept.iter().map(|&own| root + 1 + skin.joints[own]).collect();
                    let binds = self.out.accessor((FLOAT, "MAT4"), None, &binds);
                    self.out.item("nodes", index)["skin"] = self
                        .out
                        .add("skins", json!({"name": name, "joints": joints, "inverseBindMatrices": binds}))
                        .into();
                    // Its joints alone place a skinned mesh.
                    self.roots.push(index);
                }
                None => self.adopt(root + 1 + part.node, index),
            }
            if !weights.is_always(&vec![0.0; part.weights.len()]) {
                self.animation.add(
                    &mut self.out,
                    (json!({"node": index, "path": "weights"}), "SCALAR"),
                    weights,
                    steps,
                );
            }
        }
    }

    /// `views` are those of the frames from `start` on.
    fn film(&mut self, name: &str, (start, views): (i64, &[View]), aspect: f32, steps: bool) -> usize {
        let (mut motion, mut angles) = (Motion::default(), Keys::default());
        let place = |view: &View| Transform { translation: view.eye, rotation: view.rotation, scale: Vec3::ONE };
        let angle = |view: &View| 2.0 * view.half_extent(aspect).y.atan();
        for (frame, view) in (start..).zip(views) {
            motion.push(frame, place(view));
            angles.push(frame, &[angle(view)]);
        }
        let lens = json!({"aspectRatio": aspect, "yfov": angle(&views[0]), "znear": 0.02, "zfar": 2000.0});
        let camera = self.out.add("cameras", json!({"name": name, "type": "perspective", "perspective": lens}));
        let index = self.out.add("nodes", node(name, place(&views[0])));
        self.out.item("nodes", index)["camera"] = camera.into();
        self.roots.push(index);
        // Against a rest that it never has, so that its place is always keyed and the animation is never empty.
        motion.write(
            &mut self.out,
            &mut self.animation,
            (index, Transform { translation: Vec3::MAX, ..place(&views[0]) }),
            [steps; 3],
        );
        if !angles.is_always(&[angle(&views[0])]) {
            let pointer = self
                .out
                .extension("KHR_animation_pointer", json!({"pointer": format!("/cameras/{camera}/perspective/yfov")}));
            self.animation.add(
                &mut self.out,
                (json!({"path": "pointer", "extensions": pointer}), "SCALAR"),
                &angles,
                steps,
            );
        }
        index
    }
}

impl Exchange<'_> {
    /// What each actor's node is called. No two are alike, and none is a camera's or the set's.
    pub(super) fn node_names(&self) -> Vec<String> {
        let scene = self.player.scene();
        let mut taken: HashSet<String> =
            (1..=scene.cuts.len()).map(camera_name).chain(["", CAMERA, SET].map(String::from)).collect();
        let free = |name: &String| {
            [name.clone()]
                .into_iter()
                .chain((2..).map(|number| format!("{name} {number}")))
                .find(|own| taken.insert(own.clone()))
        };
        scene.actors.iter().map(|own| &own.name).filter_map(free).collect()
    }

    /// `None` if it is cancelled.
    pub fn glb(&self, progress: &Progress) -> Option<Vec<u8>> {
        let (scene, mut views, mut set) = (self.player.scene(), Vec::new(), Performance::default());
        let mut played: Vec<Performance> = scene.actors.iter().map(|_| Performance::default()).collect();
        for frame in 0..scene.length() {
            let moment = self.player.moment_at(frame).in_language(self.language.map(String::from));
            let (shot, state) = (self.player.bare_frame(&moment).shot, self.player.state(&moment));
            for (actor, own) in scene.actors.iter().zip(&mut played) {
                own.push(frame, shot.figures.iter().find(|figure| figure.actor == Some(actor.id)));
                own.holds_poses |= state.actor(actor.id).acting.pose_rate > 0;
            }
            if frame == 0 {
                set.push(0, shot.scenery.as_ref());
            }
            views.push(shot.view);
            progress.advance_to(0.9 * frame as f32 / scene.length() as f32);
            if progress.is_cancelled() {
                return None;
            }
        }
        let joins = scene.timed_cuts().map(|(start, _)| start).chain([scene.length()]).collect();
        let mut stage = Stage {
            out: Writer::default(),
            animation: Animation::new(scene.rate.per_second(), joins),
            roots: Vec::new(),
            meshes: Vec::new(),
        };
        stage.film(CAMERA, (0, &views), scene.aspect(), true);
        for (number, (start, cut)) in (1..).zip(scene.timed_cuts()) {
            let index = stage.film(
                &camera_name(number),
                (start, &views[start as usize..][..cut.length as usize]),
                scene.aspect(),
                false,
            );
            stage.out.item("nodes", index)["extras"] =
                json!({"koma_start": start, "koma_length": cut.length, "koma_name": cut.name});
        }
        self.node_names().iter().zip(&played).for_each(|(name, own)| stage.cast(name, own));
        stage.cast(SET, &set);
        stage.animation.finish(&mut stage.out, &scene.name);
        // As text, since importers keep only simple values among their custom properties.
        Some(stage.out.finish(
            json!({"name": scene.name, "nodes": stage.roots, "extras": {"koma_story": self.story_value().to_string()}}),
            &self.credits,
        ))
    }
}

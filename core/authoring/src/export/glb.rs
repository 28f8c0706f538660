//! A scene baked to one GLB: its actors, props, set and cameras, with every frame of the timeline as one animation.

use std::collections::HashSet;

use glam::{Affine3A, Mat4, Vec3};
use koma_core::base::{Loaded, Progress, View};
use koma_core::document::Group;
use koma_core::frame::Figure;
use koma_core::model::{Model, Part, Shading, Transform};
use serde_json::{Value, json};

use super::SceneExport;
use super::glb_materials::MaterialKeys;
use super::keys::{Animation, BOOLEAN, Keys};
use super::story::camera_name;
use crate::formats::gltf_writer::{FLOAT, GlbWriter};

/// The scale of an actor who is hidden. At zero, engines cannot invert their bones.
const HIDDEN: f32 = 1e-5;
const VISIBILITY: &str = "KHR_node_visibility";
const CAMERA: &str = "Camera";
const SET: &str = "Set";

/// A transform's translation, rotation and scale. `None` under a parent that is scaled to nothing.
fn decompose(transform: Affine3A) -> Option<Transform> {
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
struct NodeKeys {
    translation: Keys,
    rotation: Keys,
    scale: Keys,
}

impl NodeKeys {
    fn push(&mut self, frame: i64, at: Transform) {
        self.translation.push(frame, &at.translation.to_array());
        self.rotation.push_rotation(frame, at.rotation);
        // Rounding leaves a little noise in a scale that never changes.
        self.scale.push(frame, &at.scale.to_array().map(|scale| if (scale - 1.0).abs() < 1e-4 { 1.0 } else { scale }));
    }

    /// Writes only what differs from how the node rests. `steps` says which of the three are stepped.
    fn write(&self, out: &mut GlbWriter, animation: &mut Animation, index: usize, rest: Transform, steps: [bool; 3]) {
        let mut add = |path: &str, kind: &str, keys: &Keys, rest: &[f32], is_stepped: bool| {
            if !keys.is_always(rest) {
                animation.add(out, json!({"node": index, "path": path}), kind, keys, is_stepped);
            }
        };
        add("translation", "VEC3", &self.translation, &rest.translation.to_array(), steps[0]);
        add("rotation", "VEC4", &self.rotation, &rest.rotation.to_array(), steps[1]);
        add("scale", "VEC3", &self.scale, &rest.scale.to_array(), steps[2]);
    }
}

/// All that an actor does.
#[derive(Default)]
struct ActorKeys {
    /// The actor as they are first seen.
    figure: Option<Figure>,
    place: NodeKeys,
    nodes: Vec<NodeKeys>,
    /// The morph weights of each part of the model.
    weights: Vec<Keys>,
    /// Whether each part is shown, as one or zero.
    shown: Vec<Keys>,
    /// For each of the model's animated materials.
    materials: Vec<MaterialKeys>,
    holds_poses: bool,
}

impl ActorKeys {
    /// `is_posed` says whether a node may have left its rest. Working that out from the world would leave noise in a large set.
    fn push(&mut self, frame: i64, figure: Option<&Figure>, is_posed: impl Fn(usize) -> bool) {
        let Some((figure, place)) = figure.and_then(|figure| Some((figure, decompose(figure.placement)?))) else {
            return self.place.scale.push(frame, &[HIDDEN; 3]);
        };
        let model = &self.figure.get_or_insert_with(|| figure.clone()).model;
        self.nodes.resize_with(model.nodes.len(), NodeKeys::default);
        self.weights.resize_with(model.parts.len(), Keys::default);
        self.place.push(frame, place);
        for (index, (motion, node)) in self.nodes.iter_mut().zip(&model.nodes).enumerate() {
            if !is_posed(index) {
                continue;
            }
            let parent = node.parent.map_or(figure.placement, |parent| figure.world[parent]);
            let local = decompose(parent.inverse() * figure.world[index]).unwrap_or(node.rest);
            let is_in_place = local.translation.abs_diff_eq(node.rest.translation, 1e-5);
            motion.push(
                frame,
                if is_in_place { Transform { translation: node.rest.translation, ..local } } else { local },
            );
        }
        for (keys, part) in self.weights.iter_mut().zip(&model.parts).filter(|(_, part)| !part.weights.is_empty()) {
            keys.push(frame, &figure.weights[part.weights.clone()]);
        }
        self.shown.resize_with(model.parts.len(), Keys::default);
        for (keys, part) in self.shown.iter_mut().zip(&model.parts) {
            keys.push(frame, &[f32::from(figure.shows(part))]);
        }
        self.materials.resize_with(model.animated_materials().count(), MaterialKeys::default);
        for (keys, index) in self.materials.iter_mut().zip(model.animated_materials()) {
            keys.push(frame, &model.materials[index], &figure.colors[index]);
        }
    }
}

/// The file, as it is built.
struct GlbScene {
    out: GlbWriter,
    animation: Animation,
    roots: Vec<usize>,
    /// Each model's meshes, by part. Actors who share a model share them, unless its materials are animated.
    meshes: Vec<(Loaded<Model>, Vec<Option<usize>>)>,
}

/// A part's joints once each, as places in its skin, and each of its skin's joints' place among those.
fn distinct_joints(model: &Model, part: &Part) -> Option<(Vec<usize>, Vec<u16>)> {
    let joints = &model.skins[part.skin.filter(|_| model.meshes[part.mesh].influence_sets > 0)?].joints;
    let mut seen = HashSet::new();
    let kept: Vec<usize> = (0..joints.len()).filter(|&slot| seen.insert(joints[slot])).collect();
    let places =
        joints.iter().map(|node| kept.iter().position(|&slot| joints[slot] == *node).unwrap_or(0) as u16).collect();
    Some((kept, places))
}

impl GlbScene {
    fn meshes_of(&mut self, figure: &Figure, played: &ActorKeys) -> Vec<Option<usize>> {
        let model = &figure.model;
        let out = &mut self.out;
        if let Some((_, known)) = self.meshes.iter().find(|(known, _)| known == model && played.materials.is_empty()) {
            return known.clone();
        }
        // The scenery has the colours of its time of day. Flat colour is the nearest that glTF comes to toon shading.
        let colors: Vec<_> = if figure.actor.is_some() {
            model.materials.iter().map(|material| material.colors).collect()
        } else {
            figure.colors.to_vec()
        };
        let first_material = out.materials(model, &colors, |shading| !matches!(shading, Shading::Lit));
        for (keys, index) in played.materials.iter().zip(model.animated_materials()).filter(|_| figure.actor.is_some())
        {
            keys.write(out, &mut self.animation, first_material + index, &model.materials[index], played.holds_poses);
        }
        let write = |part: &Part| {
            let mesh = &model.meshes[part.mesh];
            let joints = distinct_joints(model, part);
            let mut primitives = Vec::new();
            for primitive in mesh.primitives.iter().filter(|primitive| !primitive.indices.is_empty()) {
                let mut written = out.primitive(model, mesh, primitive, first_material);
                for (_, places) in joints.iter() {
                    out.add_weights(&mut written, mesh, primitive, places);
                }
                out.add_morphs(&mut written, mesh, primitive);
                primitives.push(written);
            }
            let names: Vec<String> = (0..)
                .zip(&mesh.morphs)
                .map(|(index, morph)| if morph.name.is_empty() { format!("Morph {index}") } else { morph.name.clone() })
                .collect();
            let mesh = json!({
                "name": model.nodes[part.node].name,
                "primitives": primitives,
                "extras": {"targetNames": names},
            });
            (!primitives.is_empty()).then(|| out.add("meshes", mesh))
        };
        let meshes: Vec<Option<usize>> = model.parts.iter().map(write).collect();
        self.meshes.push((model.clone(), meshes.clone()));
        meshes
    }

    fn add_child(&mut self, parent: usize, child: usize) {
        let children = &mut self.out.item("nodes", parent)["children"];
        match children.as_array_mut() {
            Some(children) => children.push(child.into()),
            None => *children = json!([child]),
        }
    }

    /// Adds a node of that name, with the model's nodes under it.
    fn add_actor(&mut self, name: &str, played: &ActorKeys) {
        let Some(figure) = &played.figure else { return };
        let model = &figure.model;
        let place = decompose(figure.placement).unwrap_or(Transform::IDENTITY);
        let steps = played.holds_poses;
        let root = self.out.add("nodes", node(name, place));
        self.roots.push(root);
        played.place.write(&mut self.out, &mut self.animation, root, place, [steps, steps, true]);
        for (model_node, motion) in model.nodes.iter().zip(&played.nodes) {
            let facing = if model_node.parent.is_none() { model.facing } else { glam::Quat::IDENTITY };
            let rest = Transform {
                translation: facing * model_node.rest.translation,
                rotation: facing * model_node.rest.rotation,
                ..model_node.rest
            };
            let index = self.out.add("nodes", node(&model_node.name, rest));
            self.add_child(model_node.parent.map_or(root, |parent| root + 1 + parent), index);
            motion.write(&mut self.out, &mut self.animation, index, rest, [steps; 3]);
        }
        let part_keys = played.weights.iter().zip(&played.shown);
        for ((part, mesh), (weights, shown)) in model.parts.iter().zip(self.meshes_of(figure, played)).zip(part_keys) {
            let Some(mesh) = mesh.filter(|_| !shown.is_always(&[0.0])) else { continue };
            let index = self
                .out
                .add("nodes", json!({"name": format!("{name} {}", model.nodes[part.node].name).trim(), "mesh": mesh}));
            match part.skin.map(|skin| &model.skins[skin]).zip(distinct_joints(model, part)) {
                Some((skin, (kept, _))) => {
                    let binds: Vec<Mat4> = kept.iter().map(|&slot| skin.inverse_binds[slot].into()).collect();
                    let joints: Vec<usize> = kept.iter().map(|&slot| root + 1 + skin.joints[slot]).collect();
                    let binds = self.out.accessor(FLOAT, "MAT4", None, &binds);
                    self.out.item("nodes", index)["skin"] = self
                        .out
                        .add("skins", json!({"name": name, "joints": joints, "inverseBindMatrices": binds}))
                        .into();
                    // Its joints alone place a skinned mesh.
                    self.roots.push(index);
                }
                None => self.add_child(root + 1 + part.node, index),
            }
            if !weights.is_always(&vec![0.0; part.weights.len()]) {
                self.animation.add(&mut self.out, json!({"node": index, "path": "weights"}), "SCALAR", weights, steps);
            }
            if !shown.is_always(&[1.0]) {
                self.add_visibility(index, figure.shows(part), shown);
            }
        }
    }

    /// Shows and hides a mesh's node. One with no skin is also shrunk away, for engines that lack the extension.
    fn add_visibility(&mut self, node: usize, is_shown_at_first: bool, shown: &Keys) {
        let out = &mut self.out;
        out.item("nodes", node)["extensions"] = out.extension(VISIBILITY, json!({"visible": is_shown_at_first}));
        let target = out.pointer(&format!("/nodes/{node}/extensions/{VISIBILITY}/visible"));
        self.animation.add(out, target, BOOLEAN, shown, true);
        if out.item("nodes", node).get("skin").is_none() {
            let mut scales = Keys::default();
            for (frame, value) in shown.keys() {
                scales.push(frame, &[value[0].max(HIDDEN); 3]);
            }
            self.animation.add(out, json!({"node": node, "path": "scale"}), "VEC3", &scales, true);
        }
    }

    /// Adds a camera, and returns its node. `views` are those of the frames from `start` on.
    fn add_camera(&mut self, name: &str, start: i64, views: &[View], aspect: f32, steps: bool) -> usize {
        let mut motion = NodeKeys::default();
        let mut angles = Keys::default();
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
            index,
            Transform { translation: Vec3::MAX, ..place(&views[0]) },
            [steps; 3],
        );
        if !angles.is_always(&[angle(&views[0])]) {
            let target = self.out.pointer(&format!("/cameras/{camera}/perspective/yfov"));
            self.animation.add(&mut self.out, target, "SCALAR", &angles, steps);
        }
        index
    }
}

impl SceneExport<'_> {
    /// What each actor's node is called. No two are alike, and none is a camera's or the set's.
    pub(super) fn node_names(&self) -> Vec<String> {
        let scene = self.player.scene();
        let mut taken: HashSet<String> =
            (1..=scene.cuts.len()).map(camera_name).chain(["", CAMERA, SET].map(String::from)).collect();
        let free = |name: &String| {
            [name.clone()]
                .into_iter()
                .chain((2..).map(|number| format!("{name} {number}")))
                .find(|candidate| taken.insert(candidate.clone()))
        };
        scene.actors.iter().map(|actor| &actor.name).filter_map(free).collect()
    }

    /// The nodes of some scenery that any cut moves or turns.
    fn keyed_nodes(&self, scenery: &Model) -> HashSet<usize> {
        let cuts = self.player.scene().enabled_cuts();
        let tracks = cuts.flat_map(|cut| [Group::NodeMoves, Group::NodeTurns].map(|group| cut.tracks_of(group)));
        tracks.flatten().filter_map(|(key, _)| scenery.node_with_key(key)).collect()
    }

    /// The scene as a GLB file, or `None` if it is cancelled.
    pub fn glb(&self, progress: &Progress) -> Option<Vec<u8>> {
        let scene = self.player.scene();
        let mut views = Vec::new();
        let mut set = ActorKeys::default();
        let mut keyed_nodes = HashSet::new();
        let mut played: Vec<ActorKeys> = scene.actors.iter().map(|_| ActorKeys::default()).collect();
        for frame in 0..scene.length() {
            let moment = self.player.moment_at(frame).in_language(self.language.map(String::from));
            let shot = self.player.bare_frame(&moment).shot;
            let state = self.player.state(&moment);
            for (actor, keys) in scene.actors.iter().zip(&mut played) {
                keys.push(frame, shot.figures.iter().find(|figure| figure.actor == Some(actor.id)), |_| true);
                keys.holds_poses |= state.actor(actor.id).acting.pose_rate > 0;
            }
            // The set is the first frame's. A variant with other scenery leaves it as it was.
            if let Some(scenery) = &shot.scenery {
                if frame == 0 {
                    keyed_nodes = self.keyed_nodes(&scenery.model);
                }
                if set.figure.as_ref().map_or(frame == 0, |first| first.model == scenery.model) {
                    set.push(frame, Some(scenery), |node| keyed_nodes.contains(&node));
                }
            }
            views.push(shot.view);
            progress.advance_to(0.9 * frame as f32 / scene.length() as f32);
            if progress.is_cancelled() {
                return None;
            }
        }
        let joins = scene.timed_cuts().map(|(start, _)| start).chain([scene.length()]).collect();
        let mut file = GlbScene {
            out: GlbWriter::default(),
            animation: Animation::new(scene.rate.per_second(), joins),
            roots: Vec::new(),
            meshes: Vec::new(),
        };
        file.add_camera(CAMERA, 0, &views, scene.aspect(), true);
        for (number, (start, cut)) in (1..).zip(scene.timed_cuts()) {
            let index = file.add_camera(
                &camera_name(number),
                start,
                &views[start as usize..][..cut.length as usize],
                scene.aspect(),
                false,
            );
            file.out.item("nodes", index)["extras"] =
                json!({"koma_start": start, "koma_length": cut.length, "koma_name": cut.name});
        }
        for (name, keys) in self.node_names().iter().zip(&played) {
            file.add_actor(name, keys);
        }
        file.add_actor(SET, &set);
        file.animation.finish(&mut file.out, &scene.name);
        // As text, since importers keep only simple values among their custom properties.
        Some(file.out.finish(
            json!({"name": scene.name, "nodes": file.roots, "extras": {"koma_story": self.story_value().to_string()}}),
            &self.credits,
        ))
    }
}

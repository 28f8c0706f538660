// Morphs and skins one part's vertices. Offsets into `geometry` are in words.

struct SkinningJob {
    // A plane in the mesh's space, whose distance runs from -1 to 1 across the middle of the face.
    side_plane: vec4f,
    // Another, whose distance runs from 0 to 1 between the upper face and the lower.
    lower_plane: vec4f,
    // Where the part's arrays start in `geometry`.
    vertices: u32,
    welded_normals: u32,
    vertex_count: u32,
    influences: u32,
    // Zero for a part with no skin, which its first joint moves whole.
    influence_sets: u32,
    first_joint: u32,
    first_morph: u32,
    morph_count: u32,
    first_output: u32,
    // The joints that a smear's trailing side goes by. It is `first_joint` for any other figure.
    first_swept_joint: u32,
}

struct ActiveMorph {
    deltas: u32,
    first_vertex: u32,
    vertex_count: u32,
    weight: f32,
    // Added on the face's left, and taken off on its right.
    left_weight: f32,
    // Added below the eyes.
    lower_weight: f32,
}

const VERTEX_WORDS = 12u;
const INFLUENCE_WORDS = 6u;
const DELTA_WORDS = 6u;

// Not a uniform, since the shader branches on it; see `docs/architecture.md`.
@group(0) @binding(0) var<storage> job: SkinningJob;
// The three rows of each joint's transform.
@group(0) @binding(1) var<storage> joints: array<mat3x4f>;
@group(0) @binding(2) var<storage> morphs: array<ActiveMorph>;
@group(0) @binding(3) var<storage, read_write> posed: array<f32>;
@group(1) @binding(0) var<storage> geometry: array<u32>;

fn vector_at(word: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(geometry[word], geometry[word + 1u], geometry[word + 2u]));
}

fn blended_joints(vertex: u32, first_joint: u32) -> mat3x4f {
    if job.influence_sets == 0u {
        return joints[first_joint];
    }
    var rows = mat3x4f();
    for (var slot = 0u; slot < job.influence_sets * 4u; slot++) {
        let word = job.influences + (vertex * job.influence_sets + slot / 4u) * INFLUENCE_WORDS;
        let weight = bitcast<f32>(geometry[word + 2u + slot % 4u]);
        if weight > 0.0 {
            let joint = (geometry[word + (slot % 4u) / 2u] >> (16u * (slot % 2u))) & 0xffffu;
            rows += joints[first_joint + joint] * weight;
        }
    }
    return rows;
}

@compute @workgroup_size(128)
fn deform(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let vertex = id.x + id.y * groups.x * 128u;
    if vertex >= job.vertex_count {
        return;
    }
    var position = vector_at(job.vertices + vertex * VERTEX_WORDS);
    var normal = vector_at(job.vertices + vertex * VERTEX_WORDS + 3u);
    let side = 2.0 * smoothstep(-1.0, 1.0, dot(job.side_plane, vec4f(position, 1.0))) - 1.0;
    let lower = smoothstep(0.0, 1.0, dot(job.lower_plane, vec4f(position, 1.0)));
    for (var index = 0u; index < job.morph_count; index++) {
        let morph = morphs[job.first_morph + index];
        // A vertex before the morph's first wraps round to a large number.
        let within = vertex - morph.first_vertex;
        if within < morph.vertex_count {
            let weight = morph.weight + morph.left_weight * side + morph.lower_weight * lower;
            position += vector_at(morph.deltas + within * DELTA_WORDS) * weight;
            normal += vector_at(morph.deltas + within * DELTA_WORDS + 3u) * weight;
        }
    }
    let rows = blended_joints(vertex, job.first_joint);
    let morphed = vec4f(position, 1.0);
    position = morphed * rows;
    // The cofactors keep a normal square to its surface under uneven or mirrored scale.
    let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    let normal_matrix = cofactors * sign(dot(rows[0].xyz, cofactors[0]));
    normal = safe_normalize(normal * normal_matrix);
    let welded_normal = safe_normalize(vector_at(job.welded_normals + vertex * 3u) * normal_matrix);
    if job.first_swept_joint != job.first_joint {
        // The side that faces back along the path is left behind, and the faces between the two sides stretch over it.
        let behind = morphed * blended_joints(vertex, job.first_swept_joint) - position;
        position += behind * smoothstep(-0.05, 0.05, dot(welded_normal, safe_normalize(behind)));
    }

    let word = (job.first_output + vertex) * 9u;
    for (var axis = 0u; axis < 3u; axis++) {
        posed[word + axis] = position[axis];
        posed[word + 3u + axis] = normal[axis];
        posed[word + 6u + axis] = welded_normal[axis];
    }
}

//! What the program says when its machine lacks something. These need a process of their own.

use std::process::Command;

fn refusal(line: &str, environment: &[(&str, &str)]) -> Result<String, Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let mut koma = Command::new(env!("CARGO_BIN_EXE_koma"));
    let output = koma.args(line.split_whitespace()).envs(environment.iter().copied()).current_dir(&folder).output()?;
    assert_eq!((output.status.code(), folder.path().read_dir()?.count()), (Some(1), 0), "{output:?}");
    Ok(String::from_utf8(output.stderr)?)
}

#[test]
fn without_an_adapter_it_says_what_to_install() {
    let message = refusal("preview builtin:hina -o a.png", &[("WGPU_BACKEND", "noop")]).unwrap();
    assert!(message.contains("no graphics adapter") && message.contains("mesa-vulkan-drivers"), "{message}");
}

#[test]
fn without_ffmpeg_it_says_how_to_get_it() {
    let message = refusal("preview builtin:hina -o a.mp4", &[("KOMA_FFMPEG", "./no-such-program")]).unwrap();
    assert!(message.contains("need ffmpeg") && message.contains("install ffmpeg"), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_points_to_the_commands_that_need_none() {
    let message = refusal("", &[("DISPLAY", ""), ("WAYLAND_DISPLAY", ""), ("WAYLAND_SOCKET", "")]).unwrap();
    assert!(message.contains("needs a display") && message.contains("koma render"), "{message}");
}

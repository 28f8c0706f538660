//! What the program does when its machine lacks something, or it is told to stop. These need a process of their own.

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

#[test]
#[cfg(unix)]
fn an_interrupted_export_leaves_the_old_file_and_no_other() {
    use std::os::unix::process::ExitStatusExt;

    for (name, signal, number) in [("a.gif", "-INT", 2), ("a.mp4", "-TERM", 15)] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), "old").unwrap();
        let mut koma = Command::new(env!("CARGO_BIN_EXE_koma"));
        koma.args(["preview", "builtin:hina", "--frames", "0..100000", "--size", "64x64", "-o", name]);
        let mut koma = koma.current_dir(&folder).spawn().unwrap();
        let count = || folder.path().read_dir().unwrap().count();
        while count() == 1 {
            if koma.try_wait().unwrap().is_some() {
                assert!(std::env::var_os("CI").is_none(), "CI needs a graphics adapter and ffmpeg");
                return eprintln!("skipped: an interrupted export needs a graphics adapter and ffmpeg");
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("sh").args(["-c", &format!("kill {signal} {}", koma.id())]).status().unwrap();
        assert_eq!((koma.wait().unwrap().signal(), count()), (Some(number), 1));
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), "old");
    }
}

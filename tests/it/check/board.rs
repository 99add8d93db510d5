//! The author is told when a stage is too much for the board.

use super::{assert_problems, desk, edited, problems};

fn with_obstacles(obstacles: &str) -> String {
    edited("    physics", &format!("    obstacles: [{obstacles}],\n    physics"))
}

#[test]
fn a_crowd_that_keeps_still_is_no_burden() {
    let spikes: String = (0..100).map(|n| format!("(x: {}, y: 100, w: 2, h: 2),", 3 * n)).collect();
    assert_problems(&problems(&desk(&[("many.ron", with_obstacles(&spikes))]), ".", 0), &[]);
}

#[test]
fn too_much_to_send_in_a_tick() {
    let spike = |n| {
        format!(
            "(x: {}, y: {}, w: 4, h: 4, move_x: (to: 0, speed: {})),",
            40 + n % 20 * 14,
            20 + n / 20 * 6,
            60 + n / 2
        )
    };
    let desk = desk(&[("swarm.ron", with_obstacles(&(0..400).map(spike).collect::<String>()))]);
    assert_problems(&problems(&desk, ".", 0), &[("swarm.ron:null: warning", "bytes, mostly for")]);
}

#[test]
fn too_much_to_paint_in_a_tick() {
    let wall = |speed| format!("(x: 0, y: 0, w: 3000, h: 190, move_x: (to: -2000, speed: {speed}))");
    let still = "(x: 0, y: 0, w: 3000, h: 190)";
    let desk = desk(&[("moving.ron", with_obstacles(&wall(180))), ("still.ron", with_obstacles(still))]);
    assert_problems(&problems(&desk, ".", 0), &[("moving.ron:null: warning", "at any baud rate: a tick takes")]);
}

#[test]
fn too_much_art() {
    let desk = desk(&[
        ("stages/a.ron", edited("    start", "    theme: \"noise\",\n    start").as_str()),
        ("assets/platformer/noise.draw", "Plane0:\n    draw all 0 0 0xffffffff\n    frameend\n    goto Plane0\n"),
        ("assets/platformer/noise.atlas.ron", r#"Atlas(sheets: [(image: "noise.png", sprites: [(name: "all")])])"#),
    ]);
    let mut random = fastrand::Rng::with_seed(1);
    let noise = image::RgbImage::from_fn(200, 200, |_, _| image::Rgb([random.u8(..16) * 16, 0, 0]));
    noise.save(desk.path("assets/platformer/noise.png")).unwrap();
    assert_problems(&problems(&desk, ".", 0), &[("stages/a.ron:null: warning", "bytes of images and tunes")]);
}

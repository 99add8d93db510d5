//! Atlases, and the PNG files that they cut up.

use std::collections::HashSet;

use image::{DynamicImage, GrayImage, RgbImage};
use wirecade::content::{Reader, Roots};
use wirecade::drawcode::{Atlas, DrawObject, Skin};
use wirecade::workbench::export::picture;

use super::{Studio, drawn, object};

/// Errors or else warnings, a line each.
fn problems(studio: &Studio, atlas: &str) -> Vec<String> {
    studio.write("other.atlas.ron", atlas);
    let loaded = Roots::project(studio.folder.path()).open::<Atlas>(&studio.path("other.atlas.ron"));
    loaded.value.err().unwrap_or(loaded.warnings).into_iter().map(|problem| problem.short()).collect()
}

fn sheet(image: &str, sprites: &str) -> String {
    format!("Atlas(sheets: [(image: \"{image}\", sprites: [\n{sprites}])])")
}

#[test]
fn sprites_are_numbered_in_order_with_includes_first_and_a_theme_replaces_by_name() {
    let mut studio = Studio::new(
        "A: draw 0 0 0 0xffffffff\ndraw 2 1 0 0xffffffff\ndraw RUN2 2 0 0xffffffff\ndraw 3 3 0 0xffffffff\nend",
    );
    studio.write("base.atlas.ron", sheet("test.png", r#"(name: "run", h: 1, frames: 3)"#));
    let own = r#"(name: "other", y: 1.0, w: 1, h: 1), (name: "run0", x: 1, y: 2, w: 1)"#;
    studio.write(
        "test.atlas.ron",
        sheet("test.png", own).replace("Atlas(", r#"Atlas(include: ["base.atlas.ron", "./base.atlas.ron"], "#),
    );
    studio.spawn(object("A"));
    assert_eq!(studio.drawn(), drawn(10, 10, "MWWB"));
}

#[test]
fn every_wrong_sprite_is_reported_at_its_line() {
    let sprites = [
        (r#"(name: "a", x: 2, w: 2)"#, "reaches (4, 3), but the sheet is 3x3"),
        (r#"(name: "b", w: 2, frames: 2)"#, "reaches (4, 3)"),
        (r#"(name: "c", h: 0)"#, "`h` must be at least 1"),
        (r#"(name: "9 lives")"#, "cannot name a sprite"),
        (r#"(name: "d"), (name: "D")"#, "defined twice"),
        (r#"(name: "e", fit_x: Stretch, fit_y: Repeat)"#, "`Stretch` goes only with"),
    ];
    let found = problems(&Studio::new(""), &sheet("test.png", &sprites.map(|sprite| sprite.0).join(",\n")));
    assert_eq!(found.len(), sprites.len(), "{found:?}");
    for ((line, problem), (_, cause)) in (2..).zip(&found).zip(sprites) {
        assert!(problem.starts_with(&format!("other.atlas.ron:{line}:")) && problem.contains(cause), "{problem}");
    }
}

#[test]
fn shipped_art_that_is_unpacked_on_first_use_is_the_same_art() {
    let roots = Roots::built_in();
    for (name, file) in roots.list::<Skin>() {
        let [checked, trusted] = [Reader::new(&roots), Reader::new(&roots).trusting_shipped()]
            .map(|reader| reader.parse::<Skin>(&file, &()).value.unwrap());
        assert_eq!(trusted.images(None), checked.images(None), "{name}");
    }
}

#[test]
fn a_damaged_copy_of_a_shipped_sheet_is_not_trusted() {
    let studio = Studio::new("");
    std::fs::create_dir(studio.path("arcade")).unwrap();
    let whole = std::fs::read(crate::support::repo("assets/arcade/ui.png")).unwrap();
    studio.write("arcade/ui.png", &whole[..whole.len() / 2]);
    let roots = Roots::project(studio.folder.path());
    let loaded = Reader::new(&roots).trusting_shipped().parse::<Skin>(&roots.list::<Skin>()["arcade/ui"], &());
    assert!(loaded.value.unwrap_err().short().contains("not a whole PNG file"));
}

#[test]
fn a_bad_file_behind_an_atlas_is_named() {
    let studio = Studio::new("");
    studio.write("cut.png", &std::fs::read(studio.path("test.png")).unwrap()[..40]);
    GrayImage::new(4097, 1).save(studio.path("wide.png")).unwrap();
    for (atlas, cause) in [
        (sheet("gone.png", ""), "gone.png"),
        (sheet("cut.png", ""), "cut.png is not a whole PNG"),
        (sheet("wide.png", ""), "over 4096 pixels a side"),
        (r#"Atlas(include: ["other.atlas.ron"])"#.to_owned(), "includes itself"),
        (r#"Atlas(include: ["gone.atlas.ron"])"#.to_owned(), "there is no file"),
        (sheet("test.png", r#"(name: "a", pivto: (0, 0))"#), "did you mean `pivot`?"),
    ] {
        let found = problems(&studio, &atlas);
        assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn any_kind_of_png_is_converted_and_lost_colours_are_counted() {
    let mut studio = Studio::new("");
    let convert = |image: DynamicImage| {
        image.save(studio.path("any.png")).unwrap();
        problems(&studio, &sheet("any.png", r#"(name: "it")"#))
    };
    let two_greys = DynamicImage::from(GrayImage::from_fn(2, 1, |x, _| [x as u8 * 128].into()));
    for image in [two_greys.to_luma_alpha8().into(), two_greys.to_rgb16().into(), two_greys] {
        assert_eq!(convert(image), [""; 0]);
    }
    let near_blacks = RgbImage::from_fn(4, 1, |x, _| [x as u8, 0, 0].into());
    assert!(convert(near_blacks.into())[0].contains("`it` loses 3 of its colours"));
    let photograph = RgbImage::from_fn(32, 32, |x, y| [x as u8 * 8, y as u8 * 8, 0].into());
    let warning = convert(photograph.clone().into()).remove(0);
    studio.write("other.draw", "A: draw it 0 0 0xffffffff\nend");
    studio.spawn(DrawObject::new("other", "A"));
    let shown = image::imageops::crop_imm(&picture(&studio.tick()), 0, 0, 32, 32).to_image();
    let kept = shown.pixels().collect::<HashSet<_>>().len();
    assert!(warning.contains(&format!("`it` loses {} of its colours", 32 * 32 - kept)), "{warning}, {kept}");
    let error: usize = shown.iter().zip(photograph.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(error < 5 * photograph.len(), "{error}");
}

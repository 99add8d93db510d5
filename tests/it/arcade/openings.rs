//! What a stage's clock waits for.

use std::sync::Arc;

use tempfile::TempDir;
use wirecade::console::Pad;
use wirecade::content::Roots;
use wirecade::screens::{Act, Finish, Launch, Page, Session};
use wirecade::tick::Now;

use super::Driver;
use super::folder::{Folder, RIGHT, floor};

#[test]
fn the_platformers_clock_starts_with_the_first_press_which_counts() {
    let folder = Folder::with(&[("a", &floor("A", 80, ""))]);
    let mut arcade = folder.arcade();
    Act::from(Launch::new("platformer/a")).run(arcade.world());
    arcade.wait(100);
    assert!(arcade.shows("← → or Space starts the clock"), "{:?}", arcade.texts());
    arcade.shot("opening-platformer");
    arcade.hold(RIGHT, 10);
    assert_eq!(arcade.resource::<Session>().run().unwrap().to_string(), "10 right\n");
    arcade.hold(RIGHT, 20);
    arcade.wait_for(Page::RESULTS);
    assert_eq!(arcade.resource::<Finish>().result.ticks, 25);
}

#[test]
fn a_race_counts_down_each_time_and_the_count_is_no_part_of_it() {
    let mut arcade = Driver::new();
    Act::from(Launch::new("racer/1-cedar-pass")).run(arcade.world());
    for _ in 0..2 {
        for number in ["3", "2", "1"] {
            arcade.wait(30);
            assert!(arcade.texts().iter().any(|text| text == number), "{:?}", arcade.texts());
        }
        arcade.shot("opening-racer");
        arcade.wait(5);
        assert_eq!(arcade.resource::<Now>().0.0, 5);
        arcade.world().resource_mut::<Pad>().press_restart();
    }
}

#[test]
fn a_race_that_is_launched_while_the_content_loads_counts_down_over_its_road() {
    let [early, late] = [true, false].map(|still_loading| {
        let mut arcade = Driver::with(Roots::built_in(), Arc::new(TempDir::new().unwrap()), still_loading, |_| {});
        Act::from(Launch::new("racer/1-cedar-pass")).run(arcade.world());
        arcade.eventually("the count", |it| it.texts().iter().any(|text| text == "2"));
        arcade.frame()
    });
    assert!(early == late);
}

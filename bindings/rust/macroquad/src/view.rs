//! Draws the session's drawn rows, which are already interpolated.

use macroquad::prelude::*;
use netcode::{Peer, Session};

use crate::arena::{Coin, Match, Player, Rocket, Team};

const HALF_SIDE: f32 = 64.0;

/// Shows the whole arena, with y upwards.
pub fn camera() -> Camera2D {
    let screen = vec2(screen_width(), screen_height());
    Camera2D { zoom: vec2(1.0, -1.0) * screen.min_element() / screen / HALF_SIDE, ..Camera2D::default() }
}

pub fn draw(session: &Session) {
    set_camera(&camera());
    draw_rectangle(-HALF_SIDE, -HALF_SIDE, 2.0 * HALF_SIDE, 2.0 * HALF_SIDE, Color::new(0.08, 0.09, 0.12, 1.0));
    for coin in session.drawn_records::<Coin>() {
        draw_circle(coin.position[0], coin.position[1], 0.3 * (1 + coin.value) as f32, GOLD);
    }
    for player in session.drawn_records::<Player>() {
        let [x, y] = player.position;
        if session.client_index().map(Peer::Client) == Some(player.owner) {
            draw_circle(x, y, 2.0, WHITE);
        }
        draw_circle(x, y, 1.5, if player.team == Team::RED { RED } else { BLUE });
    }
    for rocket in session.drawn_records::<Rocket>() {
        draw_circle(rocket.position[0], rocket.position[1], 0.5, WHITE);
    }

    set_default_camera();
    let status = match (session.singleton::<Match>(), session.connection_stats(Peer::Server)) {
        (Some(Match { scores: [red, blue], .. }), Some(link)) => {
            format!("red {red}, blue {blue}; {:.0} ms, {:.0}% lost", link.rtt * 1e3, link.loss * 100.0)
        }
        _ => "joining".into(),
    };
    draw_text(&status, 10.0, 24.0, 24.0, WHITE);
}

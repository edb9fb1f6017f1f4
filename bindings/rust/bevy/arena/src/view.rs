//! Draws each record as a square. The arena's types have no `transform`, so this places them by their drawn rows.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_netcode::Row;
use bevy_netcode::prelude::*;

use crate::arena::{Coin, Match, Player, Rocket, Team};

const SIDE: f32 = 128.0;

trait Square: Row {
    const LAYER: f32;
    fn position(&self) -> [f32; 2];
    fn sprite(&self) -> Sprite;
}

impl Square for Coin {
    const LAYER: f32 = 1.0;

    fn position(&self) -> [f32; 2] {
        self.position
    }

    fn sprite(&self) -> Sprite {
        Sprite::from_color(Color::srgb(0.9, 0.75, 0.2), Vec2::splat(0.5 * (1 + self.value) as f32))
    }
}

impl Square for Player {
    const LAYER: f32 = 2.0;

    fn position(&self) -> [f32; 2] {
        self.position
    }

    fn sprite(&self) -> Sprite {
        let color = if self.team == Team::RED { Color::srgb(0.9, 0.3, 0.3) } else { Color::srgb(0.3, 0.5, 1.0) };
        Sprite::from_color(color, Vec2::splat(3.0))
    }
}

impl Square for Rocket {
    const LAYER: f32 = 3.0;

    fn position(&self) -> [f32; 2] {
        self.position
    }

    fn sprite(&self) -> Sprite {
        Sprite::from_color(Color::WHITE, Vec2::ONE)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up).add_systems(Update, show_score);
    app.add_plugins((squares::<Coin>, squares::<Player>, squares::<Rocket>));
}

fn squares<T: Square>(app: &mut App) {
    app.add_observer(show::<T>).add_systems(Update, place::<T>);
}

fn set_up(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: SIDE, min_height: SIDE };
    commands.spawn((
        Camera2d,
        Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }),
    ));
    commands.spawn(Sprite::from_color(Color::srgb(0.08, 0.09, 0.12), Vec2::splat(SIDE)));
}

/// This peer's own player has a white border.
fn show<T: Square>(add: On<Add, Drawn<T>>, rows: Query<(&Drawn<T>, Has<Mine>, Has<Player>)>, mut commands: Commands) {
    let Ok((drawn, is_mine, is_player)) = rows.get(add.entity) else { return };
    let mut entity = commands.entity(add.entity);
    entity.insert(drawn.sprite());
    if is_mine && is_player {
        entity.with_child((Sprite::from_color(Color::WHITE, Vec2::splat(3.8)), Transform::from_xyz(0.0, 0.0, -0.5)));
    }
}

fn place<T: Square>(mut squares: Query<(&Drawn<T>, &mut Transform), Changed<Drawn<T>>>) {
    for (drawn, mut transform) in &mut squares {
        transform.translation = Vec2::from(drawn.position()).extend(T::LAYER);
    }
}

fn show_score(game: Single<&Match, Changed<Match>>, mut window: Single<&mut Window>) {
    window.title = format!("Arena: red {}, blue {}", game.scores[0], game.scores[1]);
}

# A small game that uses every feature but lockstep, for the fuzzers.
name: everything
tick_rate: 50
relay_inputs: true
types:
  Team: {enum: [red, green, blue]}
  Marks: {flags: [hot, wet]}
  Item: {fields: {kind: {type: Team}, weights: {type: double, list: 2}}}
profiles: {slow: {every: 3}}
aspects: {team: {roles: [owner, mate]}}
input: {push: {type: int, min: -3, max: 3}}
records:
  Runner:
    capacity: 4
    hitbox: {at: place, radius: 1}
    on_exit: freeze
    delegable: true
    fields:
      health: {type: int, min: 0, max: 100, notify: true}
      place: {type: vec2, min: -64, max: 64, precision: 0.25, predicted: true, interpolated: true, spatial: true}
      ammo: {type: int, min: 0, max: 9, aspect: team}
      aim: {type: angle, write: owner}
  Crate:
    capacity: 6
    client_quota: 2
    delegable: true
    on_owner_leave: destroy
    interest: {radius: 20}
    fields:
      health: {type: int, min: 0, max: 100, write: owner}
      place: {type: vec2, min: -64, max: 64, precision: 0.25, interpolated: true, spatial: true}
      turn: {type: quat, interpolated: true, write: owner}
      pack: {type: Item, list: 2, profile: slow}
      label: {type: text, max: 7, optional: Label, write: owner}
      blob: {type: bytes, max: 5}
      marks: {type: Marks}
      friend: {type: ref}
  Shot:
    capacity: 4
    predicted_by: everyone
    fields: {health: {type: int, min: 0, max: 100, predicted: true}}
  Rock:
    capacity: 4
    static: true
    fields: {health: {type: int, min: 0, max: 100}}
  Match:
    singleton: true
    persistent: true
    fields: {health: {type: int, min: 0, max: 100}, clock: {type: int64}}
channels:
  ordered: {mode: reliable_ordered, keys: 2, max_bytes: 3000, queue_bytes: 20000}
  unordered: {mode: reliable_unordered, max_bytes: 3000, queue_bytes: 20000}
  newest: {mode: reliable_sequenced, max_bytes: 3000, queue_bytes: 20000}
  dragging: {mode: ordered_with_updates, keys: 2, max_bytes: 3000, queue_bytes: 20000}
  effects: {mode: unreliable, max_bytes: 3000, queue_bytes: 20000}
  voice: {mode: unreliable_sequenced, max_bytes: 3000, queue_bytes: 20000}
messages:
  Ask: {channel: unordered, from: anyone, fields: {n: {type: int, min: 0, max: 9}}, response: {n: {type: int}}}
  Buy: {channel: ordered, from: client, command: true, fields: {n: {type: int, min: 0, max: 9}}}
  Reload: {channel: ordered, from: owner}

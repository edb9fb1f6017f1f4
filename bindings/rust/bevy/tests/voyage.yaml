name: voyage
tick_rate: 50
input:
  push: {type: float, min: -1, max: 1, precision: 0.5}
  fire: {type: bool, event: true}
records:
  Sailor: # before its parent's type, so that a child can be met first
    capacity: 4
    transform: {position: position, parent: base}
    fields:
      position: {type: vec2, interpolated: true, predicted: true}
      base: {type: ref, predicted: true}
      coins: {type: int, predicted: true}
      hat: {type: int, optional: Hat}
  Raft:
    capacity: 2
    transform: {position: position, rotation: angle}
    fields:
      position: {type: vec2, interpolated: true}
      angle: {type: angle, bits: 16, interpolated: true}
  Lamp:
    capacity: 2
    transform: {position: position, rotation: facing, parent: holder, on_parent_destroyed: destroy}
    fields:
      position: {type: vec3, interpolated: true}
      facing: {type: quat, interpolated: true}
      holder: {type: ref}
  Flare: {capacity: 8, fields: {fuel: {type: int, default: 40, predicted: true}}}
  Flag: {capacity: 1, delegable: true, fields: {paint: {type: int, write: owner, notify: true}}}
  Weather: {singleton: true, fields: {wind: {type: int}}}
channels:
  actions: {mode: reliable_ordered}
messages:
  Board: {channel: actions, from: client, command: true, predicted: true, fields: {raft: {type: ref}}}
  Earn: {channel: actions, from: client, command: true, predicted: true, fields: {coins: {type: int}}}
  Creak: {channel: actions, from: server}
  Add: {channel: actions, from: client, fields: {terms: {type: int, count: 2}}, response: {sum: {type: int}}}

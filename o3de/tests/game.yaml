name: yard
tick_rate: 60

types:
  Team: {enum: [red, blue]}

input:
  fire: {type: bool, event: true}

records:
  Raft:
    capacity: 4
    transform: {position: position, rotation: rotation}
    fields:
      position: {type: vec3, interpolated: true}
      rotation: {type: quat, bits: 16, interpolated: true}
  Crate:
    capacity: 8
    transform: {position: position, parent: parent}
    hitbox: {at: position, radius: 1}
    fields:
      position: {type: vec3, interpolated: true, predicted: true}
      parent: {type: ref, predicted: true}
      health: {type: int, min: 0, max: 100, default: 100, notify: true}
  Shot:
    capacity: 8
    fields:
      position: {type: vec2, interpolated: true, predicted: true}
  Chest:
    capacity: 8
    fields:
      position: {type: vec2}
      open: {type: bool}
      team: {type: Team}
      serial: {type: int64}
      label: {type: text, max: 5}
      seal: {type: bytes, max: 3}
      heading: {type: angle, bits: 16}

channels:
  chat: {mode: reliable_ordered}

messages:
  Say:
    channel: chat
    from: anyone
    fields:
      text: {type: text, max: 31}
  Ask:
    channel: chat
    from: client
    fields:
      number: {type: int}
    response:
      double: {type: int}
  Board:
    channel: chat
    from: client
    command: true
    predicted: true
    fields:
      raft: {type: ref}

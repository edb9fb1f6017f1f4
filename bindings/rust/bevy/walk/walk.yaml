name: walk
tick_rate: 60
input:
  direction: {type: vec2, min: -1, max: 1, precision: 0.01}
records:
  Player:
    capacity: 8
    on_owner_leave: destroy
    transform: {position: position}
    fields:
      position: {type: vec2, min: -600, max: 600, precision: 0.01, predicted: true, interpolated: true}

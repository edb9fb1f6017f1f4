version: "2"

run:
  build-tags: [netcode_ice, netcode_invariants]

linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    # Imports point one way: capi, replication, netcode, internal. The core has no I/O.
    depguard:
      rules:
        internal:
          files: ["${base-path}/internal/**", "!${base-path}/internal/simtest/*"]
          deny:
            - {pkg: github.com/libnetcode/libnetcode/netcode, desc: internal is below netcode}
            - {pkg: github.com/libnetcode/libnetcode/replication, desc: internal is below replication}
        netcode:
          files: ["${base-path}/netcode/**"]
          deny:
            - {pkg: github.com/libnetcode/libnetcode/replication, desc: netcode is below replication}
        core:
          files: ["${base-path}/internal/**", "${base-path}/netcode/*.go", "${base-path}/replication/**", "!$test", "!${base-path}/internal/simtest/*", "!${base-path}/internal/frozen/*", "!${base-path}/internal/stderr/*"]
          deny:
            - {pkg: github.com/libnetcode/libnetcode/netcode/, desc: the core imports no transport}
            - {pkg: github.com/libnetcode/libnetcode/internal/simtest, desc: it is for tests}
            - {pkg: net$, desc: the core opens no socket}
            - {pkg: os, desc: the core has no I/O}
            - {pkg: syscall, desc: the core has no I/O}
        # The layers of replication/internal, from the bottom up. docs/architecture.md draws them.
        algorithms:
          files: ["${base-path}/replication/internal/**", "!${base-path}/replication/internal/{event,control,faultlog,securelink,world,roster,message,relay,rewind,observer,replica,migration,replay,server,client,playback,soak}/*"]
          deny:
            - &event {pkg: github.com/libnetcode/libnetcode/replication/internal/event, desc: not allowed from this layer}
            - &control {pkg: github.com/libnetcode/libnetcode/replication/internal/control, desc: not allowed from this layer}
            - &faultlog {pkg: github.com/libnetcode/libnetcode/replication/internal/faultlog, desc: not allowed from this layer}
            - &securelink {pkg: github.com/libnetcode/libnetcode/replication/internal/securelink, desc: not allowed from this layer}
            - &world {pkg: github.com/libnetcode/libnetcode/replication/internal/world, desc: not allowed from this layer}
            - &roster {pkg: github.com/libnetcode/libnetcode/replication/internal/roster, desc: not allowed from this layer}
            - &message {pkg: github.com/libnetcode/libnetcode/replication/internal/message, desc: not allowed from this layer}
            - &relay {pkg: github.com/libnetcode/libnetcode/replication/internal/relay, desc: not allowed from this layer}
            - &rewind {pkg: github.com/libnetcode/libnetcode/replication/internal/rewind, desc: not allowed from this layer}
            - &observer {pkg: github.com/libnetcode/libnetcode/replication/internal/observer, desc: not allowed from this layer}
            - &replica {pkg: github.com/libnetcode/libnetcode/replication/internal/replica, desc: not allowed from this layer}
            - &migration {pkg: github.com/libnetcode/libnetcode/replication/internal/migration, desc: not allowed from this layer}
            - &replay {pkg: github.com/libnetcode/libnetcode/replication/internal/replay, desc: not allowed from this layer}
            - &server {pkg: github.com/libnetcode/libnetcode/replication/internal/server, desc: not allowed from this layer}
            - &client {pkg: github.com/libnetcode/libnetcode/replication/internal/client, desc: not allowed from this layer}
            - &playback {pkg: github.com/libnetcode/libnetcode/replication/internal/playback, desc: not allowed from this layer}
            - &netcode {pkg: github.com/libnetcode/libnetcode/netcode, desc: not allowed from this layer}
        building-blocks:
          files: ["${base-path}/replication/internal/{event,control,faultlog}/*"]
          deny: [*event, *control, *faultlog, *securelink, *world, *roster, *message, *relay, *rewind, *observer, *replica, *migration, *replay, *server, *client, *playback]
        securelink:
          files: ["${base-path}/replication/internal/securelink/*"]
          deny: [*event, *control, *world, *roster, *message, *relay, *rewind, *observer, *replica, *migration, *replay, *server, *client, *playback]
        world:
          files: ["${base-path}/replication/internal/world/*"]
          deny: [*control, *faultlog, *securelink, *roster, *message, *relay, *rewind, *observer, *replica, *migration, *replay, *server, *client, *playback, *netcode]
        roster:
          files: ["${base-path}/replication/internal/roster/*"]
          deny: [*control, *faultlog, *securelink, *message, *relay, *rewind, *observer, *replica, *migration, *replay, *server, *client, *playback, *netcode]
        message:
          files: ["${base-path}/replication/internal/message/*"]
          deny: [*faultlog, *securelink, *roster, *relay, *rewind, *observer, *replica, *migration, *replay, *server, *client, *playback, *netcode]
        relay:
          files: ["${base-path}/replication/internal/relay/*"]
          deny: [*event, *faultlog, *securelink, *message, *rewind, *observer, *replica, *migration, *replay, *server, *client, *playback, *netcode]
        views:
          files: ["${base-path}/replication/internal/{rewind,observer}/*", "!$test"]
          deny: [*event, *control, *faultlog, *securelink, *roster, *message, *relay, *rewind, *observer, *replica, *migration, *replay, *server, *client, *playback, *netcode]
        replica:
          files: ["${base-path}/replication/internal/replica/*"]
          deny: [*faultlog, *securelink, *roster, *message, *rewind, *observer, *migration, *replay, *server, *client, *playback, *netcode]
        migration:
          files: ["${base-path}/replication/internal/migration/*"]
          deny: [*faultlog, *roster, *message, *relay, *rewind, *observer, *replica, *replay, *server, *client, *playback]
        replay:
          files: ["${base-path}/replication/internal/replay/*"]
          deny: [*control, *faultlog, *securelink, *roster, *message, *relay, *observer, *replica, *migration, *server, *client, *playback, *netcode]
        server:
          files: ["${base-path}/replication/internal/server/*"]
          deny: [*replica, *client, *playback]
        client:
          files: ["${base-path}/replication/internal/client/*"]
          deny: [*roster, *relay, *observer, *server, *playback]
        playback:
          files: ["${base-path}/replication/internal/playback/*"]
          deny: [*control, *roster, *relay, *observer, *replica, *migration, *server, *client]
        public-sessions:
          files: ["${base-path}/replication/*.go", "!$test"]
          deny:
            - *control
            - *roster
            - *relay
            - *observer
            - {pkg: github.com/libnetcode/libnetcode/replication/internal/link, desc: the public package has no protocol logic}
            - {pkg: github.com/libnetcode/libnetcode/replication/internal/channel, desc: the public package has no protocol logic}
            - {pkg: github.com/libnetcode/libnetcode/replication/internal/predict, desc: the public package has no protocol logic}
            - {pkg: github.com/libnetcode/libnetcode/replication/internal/lockstep, desc: the public package has no protocol logic}
            - {pkg: github.com/libnetcode/libnetcode/replication/internal/timeline, desc: the public package has no protocol logic}
        capi:
          files: ["${base-path}/capi/**"]
          list-mode: lax
          allow: [github.com/libnetcode/libnetcode/internal/capihook]
          deny:
            - {pkg: github.com/libnetcode/libnetcode/internal, desc: capi uses only the public packages and capihook}
            - {pkg: net/http, desc: the library stays small}
    forbidigo:
      forbid:
        - {pattern: '^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$', msg: the time is passed in}
    misspell:
      locale: UK
  exclusions:
    rules:
      - {path: ^(bench|capi|cmd|netcode/ice|netcode/udp)/, linters: [forbidigo]}
      # The linter does not see that go:wasmexport is a use.
      - {path: ^bindings/web/core/, linters: [unused]}
      # An export has its C name, and cgo's checks look like mistakes to gocritic.
      - {path: ^capi/, linters: [revive], text: "var-naming"}
      - {path: ^capi/, linters: [gocritic], text: "dupSubExpr|dupImport"}

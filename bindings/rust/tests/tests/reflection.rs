use netcode::{ErrorKind, Event, Kind, Peer, RecordId, StructKind, To, TransformPart, Value};
use netcode_tests::game::{self, Add, Input, Say, Ship, Status, Team};
use netcode_tests::{Pair, harbour, polled};

#[test]
fn a_schema_describes_what_generated_code_has() {
    let schema = game::schema().unwrap();
    let structs = schema.structs().unwrap();
    let ship = &structs[schema.record_type("Ship").unwrap()];
    assert_eq!((&*ship.name, ship.kind, ship.capacity, ship.optional_count), ("Ship", StructKind::Record, 2, 1));
    assert_eq!(ship.defaults.len(), size_of::<Ship>());
    let alive = ship.value("alive").unwrap();
    assert_eq!((alive.kind, alive.offset), (Kind::Bool, std::mem::offset_of!(Ship, alive)));
    assert_eq!(alive.read(&ship.defaults), Ok(Value::Bool(true)));
    assert_eq!(alive.read(&[]).unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!([schema.member_name("Team", 1).unwrap(), schema.member_name("Ship", 0).unwrap()], ["blue", "Shield"]);
    assert!(schema.member_name("Team", 2).is_err() && schema.record_type("Say").is_err() && ship.value("hat").is_err());

    let sailor = &harbour::schema().unwrap().structs().unwrap()[1];
    assert_eq!(sailor.value("base").unwrap().transform_part, TransformPart::Parent);
}

#[test]
fn values_are_written_and_read_by_their_paths() {
    let schema = game::schema().unwrap();
    let (mut pair, ship_type) = (Pair::joined(&schema), schema.record_type("Ship").unwrap());
    let id = pair.server.create_untyped(ship_type, Peer::Client(0)).unwrap();
    let values = [
        ("position", Value::Float(vec![1.0, 2.0, 3.0])),
        ("alive", Value::Bool(false)),
        ("team", Value::Enum(1)),
        ("status", Value::Flags(2)),
        ("name", Value::Text("abé".into())),
        ("results.count", Value::Int(1)),
        ("results[0].score", Value::Int64(i64::MIN)),
        ("blob", Value::Bytes(vec![0, 9])),
        ("target", Value::Ref(id)),
    ];
    for (path, value) in &values {
        pair.server.set_value(id, path, value).unwrap();
    }
    pair.run();
    for (path, value) in values {
        assert_eq!(pair.client.value(id, path), Ok(value));
    }
    let ship = pair.client.get::<Ship>(id).unwrap();
    assert_eq!((ship.team, ship.status, &*ship.name, &*ship.blob), (Team::BLUE, Status::FROZEN, "abé", &[0, 9][..]));
    assert_eq!(Vec::from_iter(pair.client.records_untyped(ship_type).unwrap()), [(id, Peer::Client(0))]);
    assert!(pair.client.records_untyped(9).is_err());
}

#[test]
fn a_wrong_value_changes_nothing() {
    let mut server = Pair::joined(&game::schema().unwrap()).server;
    let id = server.create::<Ship>(Peer::Server).unwrap().0;
    for (path, value, kind) in [
        ("alive", Value::Int(1), ErrorKind::InvalidArgument),
        ("position", Value::Float(vec![1.0; 4]), ErrorKind::InvalidArgument),
        ("name", Value::Text("a\0b".into()), ErrorKind::InvalidArgument),
        ("name", Value::Text("abcde".into()), ErrorKind::TooLarge),
        ("blob", Value::Bytes(vec![1; 4]), ErrorKind::TooLarge),
        ("results[2].won", Value::Bool(true), ErrorKind::InvalidArgument),
    ] {
        assert_eq!(server.set_value(id, path, &value).unwrap_err().kind(), kind, "{path}");
    }
    assert_eq!(server.get(id), Some(&Ship::default()));
    assert_eq!(server.value(RecordId::NONE, "alive").unwrap_err().kind(), ErrorKind::NoRecord);
}

#[test]
fn messages_requests_and_input_need_no_generated_code() {
    let schema = game::schema().unwrap();
    let (mut pair, structs) = (Pair::joined(&schema), schema.structs().unwrap());
    let filled = |kind, type_index, path, value| {
        let info = structs.iter().find(|it| (it.kind, it.type_index) == (kind, type_index)).unwrap();
        let mut fields = info.defaults.clone();
        info.value(path).unwrap().write(&mut fields, &value).unwrap();
        fields
    };
    let [say, add] = ["Say", "Add"].map(|name| schema.message_type(name).unwrap());
    let hello = filled(StructKind::Message, Some(say), "text", Value::Text("hello".into()));
    let terms = filled(StructKind::Message, Some(add), "terms[1]", Value::Int(5));
    let sum = filled(StructKind::Response, Some(add), "sum", Value::Int(5));
    pair.client.send_message_untyped(To::Server, say, &hello, Default::default()).unwrap();
    pair.client.send_request_untyped(Peer::Server, add, &terms, Default::default()).unwrap();
    pair.client.set_input_untyped(&filled(StructKind::Input, None, "push", Value::Float(vec![0.5]))).unwrap();
    pair.run();
    assert_eq!(pair.server.input(Peer::Client(0)), Some(Input { push: 0.5 }));

    let messages = polled!(pair.server, Event::Message(it) => (it.message_type(), it.fields().to_vec(), it.get::<Say>(), it.get::<Add>(), it.request));
    assert_eq!(messages[0], (say, hello, Some(Say { text: "hello".into() }), None, None));
    assert_eq!(messages[1].3, Some(Add { terms: [0, 5] }));
    pair.server.respond_untyped(messages[1].4.unwrap(), &sum).unwrap();
    pair.run();
    assert_eq!(polled!(pair.client, Event::Response(it) => (it.message_type(), it.fields().to_vec())), [(add, sum)]);
}

use netcode::{ErrorKind, Event, Outgoing, SendOptions, To};
use netcode_tests::game::{self, CHANNEL_TALK, Say};
use netcode_tests::{Pair, polled};

#[test]
fn a_batch_arrives_in_order_up_to_the_message_that_fails() {
    let mut pair = Pair::joined(&game::schema().unwrap());
    let says = Vec::from_iter((0..200).map(|i| Say { text: i.to_string().as_str().into() }));
    let mut batch = Vec::from_iter(says.iter().map(|say| Outgoing::message(To::Server, say, SendOptions::default())));
    let bytes = Outgoing::bytes(To::Server, CHANNEL_TALK, b"raw", SendOptions::default());
    let no_such_key = Outgoing::bytes(To::Server, CHANNEL_TALK, b"", SendOptions { key: 9, ..SendOptions::default() });
    batch.extend([no_such_key, bytes]);
    let failure = pair.client.send_batch(&batch).unwrap_err();
    assert_eq!((failure.queued, failure.error.kind()), (200, ErrorKind::InvalidArgument));
    pair.run();
    assert_eq!(polled!(pair.server, Event::Message(it) => it.get::<Say>().unwrap()), says);

    assert_eq!((pair.client.send_batch(&[]), pair.client.send_batch(&[bytes])), (Ok(()), Ok(())));
    pair.run();
    assert_eq!(polled!(pair.server, Event::Bytes { data, .. } => data.to_vec()), [b"raw"]);
}

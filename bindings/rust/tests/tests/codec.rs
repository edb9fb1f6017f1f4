use netcode::ErrorKind;
use netcode_tests::game::{self, Input, Ship};

#[test]
fn a_row_is_encoded_whole_and_then_as_a_shorter_delta() {
    let schema = game::schema().unwrap();
    let codec = schema.codec::<Ship>("Ship").unwrap();
    let first = Ship { position: [1.0, 2.1, 3.0], name: "Ann".into(), plan: 1 << 20, ..Ship::default() };
    let second = Ship { position: [1.25, 2.1, 3.0], ..first };
    let mut packet = vec![0; 2 * codec.max_bytes()];
    let whole = codec.encode(&first, None, &mut packet).unwrap();
    let delta = codec.encode(&second, Some(&first), &mut packet[whole..]).unwrap();
    assert!(delta < whole);

    let (mut baseline, mut received) = (Ship::default(), Ship::default());
    assert_eq!(codec.decode(&mut baseline, None, &packet), Ok(whole));
    assert_eq!(codec.decode(&mut received, Some(&baseline), &packet[whole..]), Ok(delta));
    assert_eq!(received, Ship { position: [1.25, 2.0, 3.0], ..first });
}

#[test]
fn each_mistake_has_its_kind() {
    let schema = game::schema().unwrap();
    let (codec, untyped) = (schema.codec::<Ship>("Ship").unwrap(), schema.codec_untyped("Input").unwrap());
    let (mut ship, mut packet) = (Ship::default(), [0; 256]);
    assert_eq!(codec.encode(&ship, None, &mut []).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(codec.decode(&mut ship, None, &[]).unwrap_err().kind(), ErrorKind::Malformed);
    for error in [
        schema.codec::<Ship>("Boat").unwrap_err(),
        schema.codec::<Input>("Ship").unwrap().encode(&Input::default(), None, &mut packet).unwrap_err(),
        untyped.encode(&[0; 4], Some(&[0; 3]), &mut packet).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::InvalidArgument, "{error}");
    }
    assert_eq!(untyped.encode(&0.5f32.to_ne_bytes(), None, &mut packet), Ok(1));
}

use std::time::{Duration, Instant};

use netcode::{Config, ErrorKind, IceConfig, IceEvent, Mode, Result, Session};
use netcode_tests::game;

fn start(mode: Mode) -> Result<Session> {
    let config = Config { mode, ice: true, private_key: netcode::random_bytes(), host_handle: 1, ..Config::default() };
    Session::new(&game::schema()?, &config, netcode::time())
}

#[test]
fn the_default_build_says_that_it_has_no_ice() {
    assert_eq!(start(Mode::Client).unwrap_err().kind(), ErrorKind::NotBuilt);
    let mut plain = Session::new(&game::schema().unwrap(), &Config::default(), 0.0).unwrap();
    assert_eq!(plain.ice_offer(&IceConfig::default()).unwrap_err().kind(), ErrorKind::NotBuilt);
    assert_eq!(plain.poll_ice(), None);
}

/// Links run in real time.
#[test]
#[ignore = "it needs a library that was built with NETCODE_ICE"]
fn a_client_joins_over_a_link_on_loopback() -> Result<()> {
    let (mut host, mut client) = (start(Mode::ListenServer)?, start(Mode::Client)?);
    let config = IceConfig { loopback: true, ..IceConfig::default() };
    let link = client.ice_offer(&config)?;
    let deadline = Instant::now() + Duration::from_secs(60);
    while client.client_index().is_none() {
        assert!(Instant::now() < deadline, "the client has not joined");
        match client.poll_ice() {
            Some(IceEvent::Text { text, .. }) => _ = host.ice_answer(&text, &config)?,
            Some(opened) => {
                assert_eq!(opened, IceEvent::Open { link, relayed: false });
                client.connect(&host.invite(7, None, None)?)?;
            }
            None => {}
        }
        if let Some(IceEvent::Text { text, .. }) = host.poll_ice() {
            client.ice_accept(&text)?;
        }
        for session in [&mut host, &mut client] {
            session.receive(netcode::time());
            while session.tick().is_some() {}
            session.send();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    client.ice_close(link)?;
    assert_eq!(client.ice_close(link).unwrap_err().kind(), ErrorKind::NotConnected);
    Ok(())
}

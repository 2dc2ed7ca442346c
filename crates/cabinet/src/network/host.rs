//! Choosing what to host, and where to listen.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use typein_core::scene::Scene;
use typein_core::text::sentence;
use typein_core::{Event, Hint, Key, Picture, View};
use typein_games::{Game, GameOption, Setup};
use typein_net::{Connector, DEFAULT_PORT, Entrant, NetError, Session};

use super::{NetworkPage, games};
use crate::pages::title::option_rows;
use crate::pages::turned;
use crate::widgets::{List, Menu, Pick, Row};
use crate::{Context, Flow, Page};

const TITLE: &str = "Host a network game";
const MENU_COLUMNS: i32 = 48;
const EXPLANATION: [&str; 2] = [
    "You will be shown an invitation to pass to the other player.",
    "Nothing listens until you choose Invite, and only its holder gets in.",
];

#[derive(Clone, Copy)]
enum Choice {
    Invite,
    Game,
    Option(&'static GameOption),
    Network,
    Port,
}

pub struct HostPage {
    connector: &'static dyn Connector,
    game: Game,
    setup: Setup,
    networks: Vec<IpAddr>,
    address: SocketAddr,
    menu: Menu,
}

impl HostPage {
    pub fn new(connector: &'static dyn Connector) -> Self {
        let address = SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), DEFAULT_PORT);
        let networks =
            [vec![address.ip()], connector.own_addresses(), vec![Ipv4Addr::LOCALHOST.into()]]
                .concat();
        let game = games()[0];
        Self {
            connector,
            game,
            setup: game.default_setup(),
            networks,
            address,
            menu: Menu::default(),
        }
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let network = match self.address.ip() {
            ip if ip.is_unspecified() => "every network".to_owned(),
            ip if ip.is_loopback() => "this computer only".to_owned(),
            ip => ip.to_string(),
        };
        let mut rows = vec![
            Row::new("Invite", Choice::Invite).on_key(Key::Enter).main(),
            Row::new("Game", Choice::Game).turning(self.game.about().title),
        ];
        rows.extend(option_rows(self.game, &self.setup, Choice::Option));
        rows.extend([
            Row::new("Listen on", Choice::Network).turning(network),
            Row::new("UDP port", Choice::Port).turning(self.address.port().to_string()),
        ]);
        rows
    }

    fn turn(&mut self, choice: Choice, step: i32) {
        let (setup, address) = (&mut self.setup, &mut self.address);
        match choice {
            Choice::Invite => {}
            Choice::Game => {
                self.game = turned(&games(), self.game, step);
                *setup =
                    Setup { rules: setup.rules, pace: setup.pace, ..self.game.default_setup() };
            }
            Choice::Option(option) => option.turn(setup, step),
            Choice::Network => address.set_ip(turned(&self.networks, address.ip(), step)),
            Choice::Port => address.set_port(address.port().saturating_add_signed(step as i16)),
        }
    }

    fn invite(&self, context: &mut Context) -> Result<NetworkPage, NetError> {
        let (link, invitations) = self.connector.listen(&self.address.to_string())?;
        let setup = Setup { seed: Some(context.fresh_seed()), ..self.setup.clone() };
        Ok(NetworkPage::new(
            Session::host(link, self.game, &setup, Entrant::default()),
            invitations,
        ))
    }

    fn list(&self) -> List<'_, Choice> {
        let hints = vec![
            Hint::new(Key::Enter, "invite"),
            Hint::new("↑↓←→", "options"),
            Hint::new(Key::Escape, "back"),
        ];
        let (rows, note) = (self.rows(), EXPLANATION.join("\n"));
        List { heading: TITLE, menu: &self.menu, rows, columns: MENU_COLUMNS, note, hints }
    }
}

impl Page for HostPage {
    fn title(&self) -> String {
        TITLE.to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        match self.menu.handle(event, &self.rows()) {
            Some(Pick::Choose(_)) => match self.invite(context) {
                Ok(page) => return page.over_form(),
                Err(error) => context.confirm(sentence(&error)),
            },
            Some(Pick::Turn(choice, step)) => self.turn(choice, step),
            Some(Pick::Cancel) => return Flow::Back,
            None => {}
        }
        Flow::Stay
    }

    fn draw(&self, view: &View, _context: &Context) -> Picture {
        self.list().draw(view)
    }

    fn scene(&self, view: &View, _context: &Context) -> Option<Scene> {
        Some(self.list().scene(view))
    }
}

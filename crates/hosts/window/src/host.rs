//! The window's event loop. It sleeps until a key comes or the app has something to do.

use std::time::Instant;

use typein_core::{Abilities, App, Event, Wish};
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, MouseButton, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use crate::display::Display;
use crate::keyboard::{Keyboard, Stroke};
use crate::pointer::Pointer;
use crate::{Error, Message};

pub struct Host<'a> {
    app: &'a mut dyn App,
    proxy: EventLoopProxy<Message>,
    display: Option<Display>,
    keyboard: Keyboard,
    pointer: Pointer,
    focused: bool,
    hidden: bool,
    last_update: Instant,
    /// When the app is next to be updated and drawn.
    due: Option<Instant>,
    pub outcome: Result<(), Error>,
}

impl<'a> Host<'a> {
    pub fn new(app: &'a mut dyn App, proxy: EventLoopProxy<Message>) -> Self {
        Self {
            app,
            proxy,
            display: None,
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            focused: false,
            hidden: false,
            last_update: Instant::now(),
            due: None,
            outcome: Ok(()),
        }
    }

    fn wake(&mut self) {
        self.due = Some(self.last_update);
    }

    fn send(&mut self, event: Event) {
        self.app.handle(event);
        self.wake();
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }

    fn key(&mut self, event: &KeyEvent) -> Option<Event> {
        if event.state == ElementState::Released {
            return self.keyboard.release(event.physical_key).map(Event::Key);
        }
        self.pointer.set_hidden(true, self.display.as_ref()?);
        match self.keyboard.press(event.physical_key, &event.logical_key, event.text.as_deref())? {
            Stroke::Key(key) => Some(Event::Key(key)),
            Stroke::Paste if event.repeat => None,
            Stroke::Paste => arboard::Clipboard::new().ok()?.get_text().ok().map(Event::Paste),
        }
    }

    fn set_focus(&mut self, focused: bool) -> Option<Event> {
        // Some desktops say that a window lacks focus before it has ever had it.
        if !std::mem::replace(&mut self.focused, focused) || focused {
            return None;
        }
        for release in self.keyboard.release_all() {
            self.send(Event::Key(release));
        }
        Some(Event::FocusLost)
    }

    fn step(&mut self, event_loop: &ActiveEventLoop, now: Instant) {
        let Some(display) = &mut self.display else { return };
        self.app.update(now - std::mem::replace(&mut self.last_update, now));
        while let Some(wish) = self.app.take_wish() {
            match wish {
                Wish::Exit => return event_loop.exit(),
                Wish::ToggleFullScreen => display.toggle_full_screen(),
            }
        }
        display.set_title(self.app.title());
        if !self.hidden {
            let (columns, rows) = display.cells();
            display.show(self.app.draw(columns, rows));
        }
        self.due = self.app.next_update().and_then(|wait| now.checked_add(wait));
    }
}

impl ApplicationHandler<Message> for Host<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_some() {
            return;
        }
        match Display::open(event_loop, self.app.title()) {
            Ok(display) => self.display = Some(display),
            Err(error) => {
                let cause = crate::without_source_line(&error.to_string()).to_owned();
                return self.fail(event_loop, Error::CannotOpen(cause));
            }
        }
        #[cfg(unix)]
        crate::signals::watch(self.proxy.clone());
        #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
        crate::gamepads::watch(self.proxy.clone());
        self.app.connect(Abilities { key_releases: true, full_screen: true });
        self.last_update = Instant::now();
        self.wake();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(display) = &mut self.display else { return };
        let mut for_app = None;
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                for_app = self.key(&event)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { position, .. } => {
                for_app = self.pointer.move_to(position, display)
            }
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => {
                for_app = self.pointer.click(display);
            }
            WindowEvent::Touch(Touch { phase: TouchPhase::Started, location, .. }) => {
                self.pointer.move_to(location, display);
                for_app = self.pointer.click(display);
            }
            WindowEvent::Focused(focused) => for_app = self.set_focus(focused),
            WindowEvent::CloseRequested => for_app = Some(Event::Close),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Occluded(hidden) => {
                self.hidden = hidden;
                self.wake();
            }
            WindowEvent::Resized(size) => {
                display.resize(size);
                self.wake();
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) = display.redraw() {
                    self.fail(event_loop, Error::Failed(error.to_string()));
                }
            }
            _ => {}
        }
        if let Some(event) = for_app {
            self.send(event);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        match message {
            Message::Event(event) => self.send(event),
            Message::Terminate => event_loop.exit(),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        if self.due.is_some_and(|due| due <= now) && !event_loop.exiting() {
            self.step(event_loop, now);
        }
        event_loop.set_control_flow(self.due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection that it was made on.
        self.display = None;
    }
}

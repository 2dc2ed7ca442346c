//! The settings file: commented TOML, which a person may edit.

use std::ops::Range;

use toml_edit::{Document, DocumentMut, Item, TableLike, Value};
use typein_core::{FileError, Key};
use typein_listing::stored_text;
use typein_runtime::Store;

use super::{ACTIONS, Group, Settings};

const NAME: &str = "settings.toml";
const VERSION: i64 = 1;
const TEMPLATE: &str = include_str!("template.toml");

pub struct SettingsFile(pub Store);

/// A cause, and the bytes of the file that it concerns.
type Mistake = (String, Option<Range<usize>>);

impl SettingsFile {
    pub fn place(&self) -> String {
        self.0.describe(NAME)
    }

    pub fn load(&self) -> Result<Settings, String> {
        Self::read(&self.0).map(|(settings, _)| settings)
    }

    /// Changes the values that differ from `before`, and nothing else: another typein or an editor
    /// may have changed the rest. A file with a mistake in it is left alone.
    pub fn save(&mut self, before: &Settings, now: &Settings) -> Result<(), String> {
        self.0.revise(NAME, |store| Self::with_changes(store, before, now))
    }

    fn with_changes(store: &Store, before: &Settings, now: &Settings) -> Result<Vec<u8>, String> {
        let (stored, mut document) = Self::read(store)?;
        let settings = stored.with_changes(before, now);
        set(&mut document["version"], VERSION);
        set(&mut document["volume"], i64::from(settings.volume));
        set(&mut document["music_volume"], i64::from(settings.music_volume));
        set(&mut document["effects_volume"], i64::from(settings.effects_volume));
        set(&mut document["colour_blind"], settings.colour_blind);
        set(&mut document["reduced_flashing"], settings.reduced_flashing);
        set(&mut document["less_motion"], settings.less_motion);
        set(&mut document["television"], settings.television);
        for (binding, key) in ACTIONS.iter().zip(settings.keys.0) {
            let group = document["keys"].or_insert(toml_edit::table())[binding.group.name()]
                .or_insert(toml_edit::table());
            set(&mut group[&binding.name], key.to_string());
        }
        Ok(document.to_string().into_bytes())
    }

    fn read(store: &Store) -> Result<(Settings, DocumentMut), String> {
        let place = store.describe(NAME);
        let text = match store.read(NAME) {
            Ok(bytes) => stored_text(&bytes),
            Err(FileError::NotFound) => TEMPLATE.to_owned(),
            Err(cause) => return Err(format!("Could not read {place}: {cause}")),
        };
        parse(&text).map_err(|(cause, span)| {
            let before = text.bytes().take(span.map_or(0, |span| span.start));
            format!("{place}, line {}: {cause}", 1 + before.filter(|&byte| byte == b'\n').count())
        })
    }
}

/// Keeps the comment that follows the old value.
fn set(item: &mut Item, value: impl Into<Value>) {
    let mut value = value.into();
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn parse(text: &str) -> Result<(Settings, DocumentMut), Mistake> {
    let document = Document::parse(text.to_owned())
        .map_err(|error| (error.message().to_owned(), error.span()))?;
    if let Some(item) = document.get("version").filter(|item| item.as_integer() != Some(VERSION)) {
        return Err((
            format!("this typein reads version {VERSION}; is the file from a newer one?"),
            item.span(),
        ));
    }
    let mut settings = Settings::default();
    for (name, item) in document.iter() {
        let switch =
            || item.as_bool().ok_or_else(|| (format!("{name} must be true or false"), item.span()));
        match name {
            "version" => {}
            "volume" => settings.volume = percent(name, item)?,
            "music_volume" => settings.music_volume = percent(name, item)?,
            "effects_volume" => settings.effects_volume = percent(name, item)?,
            "colour_blind" => settings.colour_blind = switch()?,
            "reduced_flashing" => settings.reduced_flashing = switch()?,
            "less_motion" => settings.less_motion = switch()?,
            "television" => settings.television = switch()?,
            "keys" => read_keys(table(name, item)?, &mut settings)?,
            _ => return Err(unknown(document.as_table(), name)),
        }
    }
    Ok((settings, document.into_mut()))
}

fn percent(name: &str, item: &Item) -> Result<u8, Mistake> {
    let percent = item.as_integer().filter(|percent| (0..=100).contains(percent));
    let wrong = || (format!("{name} must be a whole number from 0 to 100"), item.span());
    Ok(percent.ok_or_else(wrong)? as u8)
}

fn read_keys(groups: &dyn TableLike, settings: &mut Settings) -> Result<(), Mistake> {
    let mut given = Vec::new();
    for (group_name, item) in groups.iter() {
        let group = Group::all().find(|group| group.name() == group_name);
        let (group, keys) =
            (group.ok_or_else(|| unknown(groups, group_name))?, table(group_name, item)?);
        for (name, item) in keys.iter() {
            let index =
                ACTIONS.iter().position(|binding| binding.group == group && binding.name == name);
            let index = index.ok_or_else(|| unknown(keys, name))?;
            settings.keys.0[index] = read_key(item).map_err(|cause| (cause, item.span()))?;
            given.push((index, item.span()));
        }
    }
    for (index, span) in given {
        let key = settings.keys.0[index];
        if let Some(rival) = settings.keys.clash(index, key).map(|rival| &ACTIONS[rival]) {
            return Err((
                format!("\"{key}\" is also the key for {}.{}", rival.group.name(), rival.name),
                span,
            ));
        }
    }
    Ok(())
}

fn read_key(item: &Item) -> Result<Key, String> {
    let name = item.as_str().ok_or("a key's name goes in quotes")?;
    match name.parse::<Key>().map_err(|unknown| unknown.to_string())? {
        Key::Escape => Err("escape always opens or leaves a menu".to_owned()),
        key => Ok(key.lowercase()),
    }
}

fn table<'a>(name: &str, item: &'a Item) -> Result<&'a dyn TableLike, Mistake> {
    item.as_table_like().ok_or_else(|| (format!("{name} must be a table"), item.span()))
}

fn unknown(table: &dyn TableLike, name: &str) -> Mistake {
    (format!("there is no setting called {name:?}"), table.key(name).and_then(|key| key.span()))
}

#[cfg(test)]
mod tests {
    use typein_runtime::MemoryDisk;

    use super::*;

    fn file(text: &str) -> SettingsFile {
        SettingsFile(Store::new(MemoryDisk::holding([(NAME, text)])))
    }

    #[test]
    fn the_template_holds_the_defaults() {
        assert_eq!(file(TEMPLATE).load(), Ok(Settings::default()));
    }

    #[test]
    fn saving_keeps_comments() {
        let mut file = file("\u{feff}# mine\r\nvolume = 10 # quiet\r\n");
        let mut settings = Settings { volume: 20, ..Settings::default() };
        settings.keys.rebind(0, Key::Char('"')).unwrap();
        file.save(&Settings { volume: 10, ..Settings::default() }, &settings).unwrap();
        assert!(
            String::from_utf8(file.0.read(NAME).unwrap())
                .unwrap()
                .contains("# mine\nvolume = 20 # quiet")
        );
        assert_eq!(file.load(), Ok(settings));
    }

    #[test]
    fn saving_keeps_what_another_copy_has_changed() {
        let mut file = file("volume = 10\n[keys.games]\npause = \"z\"");
        let mine = Settings { colour_blind: true, ..Settings::default() };
        file.save(&Settings::default(), &mine).unwrap();
        let stored = file.load().unwrap();
        assert_eq!((stored.volume, stored.colour_blind), (10, true));
        assert_eq!(stored.keys.key(crate::Action::Pause), Key::Char('z'));
    }

    #[test]
    fn a_file_saved_as_utf_16_is_read() {
        let bytes: Vec<u8> =
            "\u{feff}volume = 10\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let file = SettingsFile(Store::new(MemoryDisk::holding([(NAME, bytes)])));
        assert_eq!(file.load().unwrap().volume, 10);
    }

    #[test]
    fn a_mistake_gets_its_line_and_the_file_is_left_alone() {
        for (text, message) in [
            ("\nvolume = 101", "line 2: volume must be"),
            ("\n\nvolume = = 1", "line 3: "),
            ("\nvolme = 1", "line 2: there is no setting called \"volme\""),
            ("version = 2\nnew = 1", "line 1: this typein reads version 1"),
            ("colour_blind = 1", "true or false"),
            ("keys = 1", "must be a table"),
            ("[keys.pong]\none_up = \"upp\"", "line 2: no key is called \"upp\""),
            ("[keys.pong]\none_up = \"s\"", "line 2: \"s\" is also the key for pong.one_down"),
        ] {
            let mut file = file(text);
            assert!(file.load().unwrap_err().contains(message), "{:?}", file.load());
            assert!(file.save(&Settings::default(), &Settings::default()).is_err());
            assert_eq!(file.0.read(NAME).unwrap(), text.as_bytes());
        }
    }
}

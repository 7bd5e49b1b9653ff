//! The versions of GLSL and of SPIR-V.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    Core,
    Compatibility,
    Es,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    /// As in `#version`: 450.
    pub number: u16,
    pub profile: Profile,
}

const DESKTOP: [u16; 13] = [110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460];

impl Version {
    pub const ES_100: Version = Version { number: 100, profile: Profile::Es };
    pub const ES_300: Version = Version { number: 300, profile: Profile::Es };
    pub const DESKTOP_110: Version = Version { number: 110, profile: Profile::Compatibility };
    pub const DESKTOP_460: Version = Version { number: 460, profile: Profile::Core };

    /// The version that `#version number profile` names, or why there is none.
    pub fn new(number: u16, profile: Option<&str>) -> Result<Version, String> {
        let is_desktop = DESKTOP.contains(&number);
        let profile = match (number, profile) {
            (100, None) | (300 | 310 | 320, Some("es")) => Profile::Es,
            (300 | 310 | 320, _) => {
                return Err(format!("version {number} is written `{number} es`"));
            }
            _ if !is_desktop && number != 100 => {
                return Err(format!("there is no GLSL version {number}"));
            }
            // Nothing was removed from the language before 1.40.
            (..140, None) => Profile::Compatibility,
            (_, None) | (150.., Some("core")) => Profile::Core,
            (150.., Some("compatibility")) => Profile::Compatibility,
            (_, Some(other)) => return Err(format!("version {number} has no profile `{other}`")),
        };
        Ok(Version { number, profile })
    }

    pub fn is_es(self) -> bool {
        self.profile == Profile::Es
    }
}

/// Reads the spelling of `--std`: `450`, `300es`, `330compatibility`.
impl std::str::FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Version, String> {
        let profile = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = text[..text.len() - profile.len()].parse();
        let number =
            number.map_err(|_| format!("`{text}` is no GLSL version; try 450 or 300es"))?;
        let profile =
            Some(profile.trim()).filter(|&it| !it.is_empty() && (number, it) != (100, "es"));
        Version::new(number, profile)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = if self.is_es() { "GLSL ES" } else { "GLSL" };
        write!(f, "{family} {}.{:02}", self.number / 100, self.number % 100)
    }
}

/// SPIR-V 1.`minor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SpirvVersion {
    pub minor: u8,
}

/// Reads `1.0` to `1.6`.
impl std::str::FromStr for SpirvVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<SpirvVersion, String> {
        match text.as_bytes() {
            [b'1', b'.', minor @ b'0'..=b'6'] => Ok(SpirvVersion { minor: minor - b'0' }),
            _ => Err(format!("there is no SPIR-V version `{text}`; use 1.0 to 1.6")),
        }
    }
}

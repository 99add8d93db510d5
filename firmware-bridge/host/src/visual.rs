//! What a tick shows.

use std::sync::Arc;

use wirecade_scene::{Frame, Scene};

/// A scene, or a picture that has no scene to go by. Clones share it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Visual {
    /// The board draws it, which takes about a tenth of the bytes.
    Scene(Arc<Scene>),
    /// Its changed pixels are sent, or a scene that is recovered from it if its view moves up or down.
    Picture(Arc<Frame>),
}

impl Visual {
    /// `None` for a picture.
    pub fn scene(&self) -> Option<&Scene> {
        match self {
            Self::Scene(scene) => Some(scene),
            Self::Picture(_) => None,
        }
    }

    /// The pixels that the LCD will hold.
    pub fn render(&self) -> Arc<Frame> {
        match self {
            Self::Scene(scene) => Arc::new(scene.render()),
            Self::Picture(frame) => frame.clone(),
        }
    }
}

impl From<Scene> for Visual {
    fn from(scene: Scene) -> Self {
        Self::Scene(Arc::new(scene))
    }
}

impl From<Frame> for Visual {
    fn from(frame: Frame) -> Self {
        Self::Picture(Arc::new(frame))
    }
}

impl<T: Clone + Into<Self>> From<&T> for Visual {
    fn from(borrowed: &T) -> Self {
        borrowed.clone().into()
    }
}

//! Choosing what is drawn over the picture.

use squad_core::{AgentId, Squad};
use squad_view::Overlay;

use crate::Game;

impl Game {
    /// Whether an overlay is being drawn.
    pub fn shows(&self, overlay: Overlay) -> bool {
        !self.hud.is_hidden && self.hud.overlays.contains(&overlay)
    }

    /// Does as [`Action::Dismiss`](crate::Action::Dismiss) does, and says whether there was anything to dismiss.
    pub fn dismiss(&mut self) -> bool {
        let was_editing = self.is_editing();
        (self.hud.editing, self.hud.editing_look) = (None, None);
        was_editing || self.hud.notice.take().is_some()
    }

    pub(crate) fn toggle(&mut self, overlay: Overlay) {
        self.unhide();
        if self.shows(overlay) {
            self.hud.overlays.retain(|&on| on != overlay);
        } else {
            self.hud.overlays.push(overlay);
        }
    }

    /// What it hides comes back with the debug overlay.
    pub(crate) fn toggle_all(&mut self) {
        let has_any = !self.hud.overlays.is_empty() || self.hud.inspected.is_some() || self.is_editing();
        self.hud.is_hidden = has_any && !self.hud.is_hidden;
        if !self.hud.is_hidden && !self.shows(Overlay::Debug) {
            self.hud.overlays.push(Overlay::Debug);
        }
    }

    /// Shows the messages again, for something new to be drawn without all that was hidden.
    pub(crate) fn unhide(&mut self) {
        if std::mem::take(&mut self.hud.is_hidden) {
            self.hud.overlays.clear();
        }
    }

    pub(crate) fn inspect_next(&mut self) {
        let mut ids = self.squad().map_or(&[][..], Squad::members).iter().copied();
        let next = ids.find(|&id| Some(id) > self.hud.inspected);
        self.inspect(next);
    }

    pub(crate) fn inspect(&mut self, agent: Option<AgentId>) {
        if agent.is_some() {
            self.unhide();
        }
        self.hud.inspected = agent;
        self.view.set_wearer(agent);
    }
}

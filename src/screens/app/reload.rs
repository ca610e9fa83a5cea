//! Brings changed files into the running game, from the disk or from the page's editor.

use super::App;
use crate::assets::{Assets, FileChange, FileKind, Home};
use crate::platform::{self, EditorRequest};
use crate::problem::FileProblem;
use crate::replay;
use crate::saves::Saves;
use crate::screens::screen::Transition;
use crate::trees::CollectTree;
use crate::view::FieldPainter;
use std::collections::BTreeSet;

/// The shipped shaders stand in for those that are broken.
pub(super) fn compile_shaders_afresh(painter: &mut FieldPainter, assets: &Assets) -> Vec<FileProblem> {
    let problems = painter.compile_shaders(assets);
    if !problems.is_empty() {
        painter.compile_shaders(&Assets::shipped());
        painter.compile_shaders(assets);
    }
    problems
}

impl App {
    pub(super) fn reload_changed_files(&mut self) {
        self.watcher.watch(self.context.assets.take_files_to_watch());
        let changes = self.watcher.changes();
        if changes.is_empty() {
            return;
        }
        let paths: Vec<String> = changes.iter().map(|change| change.path.clone()).collect();
        let is_same = |change: &FileChange| self.context.assets.is_unchanged_by(change);
        let (has_changed, used_file_changes) = (!changes.iter().all(is_same), self.context.assets.used_file_changes());
        self.context.assets.update(changes);
        let has_changed = has_changed || used_file_changes != self.context.assets.used_file_changes();
        if paths.iter().any(|path| FileKind::of(path) == FileKind::Shader) {
            self.shader_problems = self.painter.compile_shaders(&self.context.assets);
        }
        // The page's editor sends its file whenever it is opened, and that should not disturb the studio.
        if has_changed || !platform::IS_PAGE {
            self.screen.reload(&self.context);
        }
        let changed: BTreeSet<&str> = paths.iter().map(String::as_str).collect_tree();
        for path in &paths {
            let shader_problems = self.shader_problems.iter().filter(|_| FileKind::of(path) == FileKind::Shader);
            let assets = &self.context.assets;
            let users = assets.users_of(path).filter(|user| !changed.contains(user));
            let problems = [path.as_str()].into_iter().chain(users).flat_map(|path| assets.problems_of(path));
            let problems: Vec<_> = problems.chain(shader_problems).collect();
            problems.iter().for_each(platform::say);
            if problems.is_empty() {
                self.context.notify(format!("reloaded {path}"));
                self.show_warnings_of(path);
            }
        }
        // An error that survives the edit is printed again in the studio, whose game is being rebuilt.
        let reprints = self.screen.is_seeking();
        self.errors.retain(|error| !reprints && self.screen.session().game().errors().any(|current| current == error));
    }

    /// For the pattern in the native studio. The page's editor shows them itself.
    fn show_warnings_of(&mut self, path: &str) {
        if !platform::IS_PAGE && self.screen.studio_file() == Some(path) && FileKind::of(path) == FileKind::Pattern {
            let program = self.context.assets.content().pattern(path).clone();
            for warning in program.warnings_as(!program.is_weapon) {
                self.context.warn(warning.as_warning().in_file(path).to_string());
            }
        }
    }

    pub(super) fn answer(&mut self, request: EditorRequest) {
        let transition = match request {
            EditorRequest::Reopen { is_own_game } => return self.reopen(is_own_game),
            EditorRequest::Title => Some(Transition::Title),
            EditorRequest::Watch { replay, is_from_link } => {
                let mut replay = replay::unpack(&replay);
                replay.iter_mut().for_each(|replay| replay.start.has_link_limits |= is_from_link);
                Transition::to_watch(replay, Transition::Title, &mut self.context)
            }
            EditorRequest::Show { path, is_picked } => {
                self.reload_changed_files();
                self.editor.show(&path, is_picked, &*self.screen, &self.context.assets)
            }
        };
        if let Some(transition) = transition.and_then(|transition| self.screen.ask_to_leave(transition)) {
            self.open(transition);
        }
    }

    /// Starts again, with the files that the page has sent in place of any earlier ones.
    fn reopen(&mut self, is_own_game: bool) {
        let context = &mut self.context;
        self.screen.leave(context);
        let home = if is_own_game { Home::Folder(Default::default()) } else { Home::WorkingDirectory };
        context.assets.reopen(home, self.watcher.changes());
        context.saves = Saves::open_for(context.assets.own_game(), self.storage.clone());
        (context.gallery_index, context.practice_stage) = (0, 0);
        self.shader_problems = compile_shaders_afresh(&mut self.painter, &context.assets);
        self.replace_screen(Transition::Title);
    }
}

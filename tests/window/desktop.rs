//! Runs the game on a private Xvfb display, sends it input, and reads its pixels and messages.

use crate::support::{Folder, printed};
use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

pub const WIDTH: usize = 960;
pub const HEIGHT: usize = 540;
/// Software rendering on a busy machine is slow. Nothing here is a test of speed.
const TIMEOUT: Duration = Duration::from_secs(40);

pub type Pixel = [u8; 3];

pub struct Desktop {
    pub folder: Folder,
    display: String,
    server: Child,
    game: Option<Child>,
    /// While `until` asks its question, so that all the parts of it are about one frame.
    still: Option<Vec<u8>>,
}

impl Desktop {
    pub fn new() -> Desktop {
        let folder = Folder::new();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
            "-fbdir",
        ]);
        let mut server = server
            .arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Desktop { folder, display: format!(":{number}"), server, game: None, still: None }
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.folder.command(arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    /// Another program than the game, on this display and in this folder.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display).current_dir(self.folder.path(""));
        command
    }

    pub fn run(&self, program: &str, arguments: &str) -> String {
        printed(self.program(program).args(arguments.split(' ')))
    }

    /// At the lowest quality, unless `arguments` name another. With `auto`, the picture would depend on the machine's speed.
    pub fn start(&mut self, arguments: &str) {
        let quality = if arguments.contains("--quality") { "" } else { "--quality low" };
        self.start_as(self.command(&format!("{arguments} {quality} --window {WIDTH}x{HEIGHT}")));
    }

    pub fn start_as(&mut self, mut game: Command) {
        self.game = Some(game.stderr(File::create(self.folder.path("messages")).unwrap()).spawn().unwrap());
        self.until("the first frame", |desktop| {
            desktop.count(.., |[red, green, blue]| red.min(green).min(blue) > 150) > 50
        });
        self.xdotool("mousemove 5 300");
    }

    pub fn xdotool(&self, arguments: &str) {
        self.run("xdotool", arguments);
    }

    pub fn signal(&self, name: &str) {
        printed(Command::new("kill").args([name, &self.game.as_ref().unwrap().id().to_string()]));
    }

    /// Stops the game for a tenth of a second.
    pub fn stall(&self) {
        self.signal("-STOP");
        sleep(Duration::from_millis(100));
        self.signal("-CONT");
    }

    /// Empty if nothing has been copied.
    pub fn clipboard(&self) -> String {
        let pasted =
            Command::new("xclip").args(["-out", "-selection", "clipboard"]).env("DISPLAY", &self.display).output();
        String::from_utf8(pasted.expect("xclip is installed").stdout).unwrap()
    }

    pub fn restart(&mut self, arguments: &str) {
        let mut game = self.game.take().unwrap();
        game.kill().and_then(|()| game.wait()).unwrap();
        self.until_blank();
        self.start(arguments);
    }

    fn until_blank(&self) {
        while self.count(.., |pixel| pixel != [0; 3]) > 0 {
            sleep(Duration::from_millis(20));
        }
    }

    /// Empty if the file has not been written.
    pub fn saved(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path(name)).unwrap_or_default()
    }

    pub fn messages(&self) -> String {
        fs::read_to_string(self.folder.path("messages")).unwrap()
    }

    /// Xvfb keeps the screen at the end of its file, as blue, green, red and a spare byte.
    fn screen(&self) -> Vec<u8> {
        let mut file = fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        file.split_off(file.len() - WIDTH * HEIGHT * 4)
    }

    /// Where the pixels are that pass `test`, within those columns.
    pub fn find(
        &self,
        columns: impl std::ops::RangeBounds<usize>,
        test: impl Fn(Pixel) -> bool,
    ) -> Vec<(usize, usize)> {
        let screen = self.still.clone().unwrap_or_else(|| self.screen());
        let pixels = screen.chunks(4).enumerate();
        let passing =
            pixels.filter(|(index, bgr)| columns.contains(&(index % WIDTH)) && test([bgr[2], bgr[1], bgr[0]]));
        passing.map(|(index, _)| (index % WIDTH, index / WIDTH)).collect()
    }

    pub fn count(&self, columns: impl std::ops::RangeBounds<usize>, test: impl Fn(Pixel) -> bool) -> usize {
        self.find(columns, test).len()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Desktop) -> bool) {
        self.until_within(TIMEOUT, what, is_so);
    }

    #[track_caller]
    pub fn until_within(&mut self, timeout: Duration, what: &str, is_so: impl Fn(&Desktop) -> bool) {
        let start = Instant::now();
        loop {
            self.still = Some(self.screen());
            let has_come = is_so(self);
            self.still = None;
            if has_come {
                return;
            }
            assert!(
                self.game.as_mut().unwrap().try_wait().unwrap().is_none(),
                "the game ended before {what}: {}",
                self.messages()
            );
            assert!(start.elapsed() < timeout, "gave up waiting for {what}: {}", self.messages());
            sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for child in self.game.iter_mut().chain([&mut self.server]) {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

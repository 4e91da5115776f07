//! The `serve` command.

mod bench;
mod edition;
mod guard;
mod routes;
mod stages;
mod table;

use std::future::IntoFuture;
use std::net::Ipv4Addr;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use clap::Args;
use storydeck_sim::{SimError, Simulation};
use tokio::net::TcpListener;
use tokio::sync::Notify;

use crate::args::{Common, whole};
use crate::exit::{Exit, Refusal, note, print, warn};
use crate::limits::Limits;
use crate::threads::{STACK, spawn};
use crate::watch::Saves;
use bench::Bench;

/// With no `--port`, the first of these that is free.
const PORTS: std::ops::Range<u16> = 7878..7898;

#[derive(Debug, Args)]
#[command(
    mut_arg("json", |arg| arg.hide(true)),
    after_help = "\
Examples:
  storydeck serve story.yaml --open
  storydeck serve story/ --port 0            on any free port
  storydeck serve story/ --player explorer --runs 2000

It answers only this computer, prints its address, and runs until Ctrl-C. It never writes a file."
)]
pub struct ServeArgs {
    #[command(flatten)]
    common: Common,

    /// Listen on this port. 0 takes any that is free [default: 7878, or the next that is free]
    #[arg(long, value_name = "N", value_parser = whole(0, u16::MAX.into()), allow_negative_numbers = true)]
    port: Option<u64>,

    /// Open the workbench in the default browser
    #[arg(long)]
    open: bool,

    /// How many runs the report rests on
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = whole(1, Simulation::MAX_RUNS), allow_negative_numbers = true)]
    runs: u64,

    #[command(flatten)]
    limits: Limits,

    /// Who makes the picks: random, explorer, cautious, seeker:GOAL, or one of the deck's `players`
    #[arg(long, value_name = "NAME", default_value = "random")]
    player: String,
}

pub fn run(args: ServeArgs) -> Result<Exit, Refusal> {
    let common = &args.common;
    if common.json {
        return Err(Refusal::new("`serve` has no JSON output", "`sim` and `check` have"));
    }
    let mut saves = Saves::new(common, common.load());
    let first = saves.wait();
    // A broken deck can be mended while it is served, but not a mistake in the call.
    match &first {
        Err(error) if !common.deck.exists() => return Err(error.clone().into()),
        Ok(loaded) => drop(edition::Edition::new(&args, loaded.clone(), &[])?),
        Err(_) => {}
    }

    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK).build();
    let runtime = runtime.map_err(|error| SimError::Threads(error.to_string()))?;
    let (listener, port) = runtime.block_on(listen(args.port))?;
    let bench = Arc::new(Bench::new(args));
    bench.saved(first);
    let [watching, working] = [bench.clone(), bench.clone()];
    spawn(move || {
        loop {
            watching.saved(saves.wait());
        }
    })?;
    spawn(move || stages::work(&working))?;

    let stop = Arc::new(Notify::new());
    let asked = stop.clone();
    let _ = ctrlc::set_handler(move || asked.notify_one());
    let address = format!("http://127.0.0.1:{port}/");
    print(&format!("{address}\n"))?;
    note(&format!("serving `{}` (Ctrl-C to stop)", bench.args.common.deck.display()));
    if bench.args.open {
        open(&address);
    }
    runtime.spawn(axum::serve(listener, routes::all(bench, port)).into_future());
    runtime.block_on(stop.notified());
    // Nothing is being written, so nothing need be waited for.
    runtime.shutdown_background();
    Ok(Exit::Fine)
}

async fn listen(wanted: Option<u64>) -> Result<(TcpListener, u16), Refusal> {
    let ports: Vec<u16> = match wanted {
        Some(port) => vec![port as u16],
        None => PORTS.chain([0]).collect(),
    };
    let mut cause = String::new();
    for port in ports {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
        match bound.and_then(|listener| Ok((listener.local_addr()?.port(), listener))) {
            Ok((port, listener)) => return Ok((listener, port)),
            Err(error) => cause = format!("port {port} cannot be used: {error}"),
        }
    }
    Err(Refusal::new(cause, "name another with `--port`, or give `--port 0` for any that is free"))
}

fn open(address: &str) {
    let mut command = Command::new(match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    });
    command.arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    match command.spawn() {
        Ok(mut child) => drop(spawn(move || drop(child.wait()))),
        Err(error) => {
            warn(&format!("no browser could be opened ({error}), so open the address yourself"))
        }
    }
}

/// One request that panics must not take the workbench with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

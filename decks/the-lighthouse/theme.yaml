# How the playtest page of `storydeck serve` looks. A game can read it too.
theme:
  background: "#0e1a26"
  panel: "#16293a"
  text: "#f1ead8"
  muted: "#9db0bf"
  accent: "#f2b544"
  border: "#33506a"
  font: [Iowan Old Style, Palatino Linotype, Palatino, Georgia, serif]
  radius: 10
  typing_speed: 60
  hand: row
  backdrop: pictures/rock.svg
  status: [oil, puff, dusk]

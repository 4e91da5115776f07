// The workbench page.

import { showChanges } from "./changes.js";
import { showFigures } from "./figures.js";
import { joinPages, offerThemes, showFrame } from "./frame.js";
import { showKnobs } from "./knobs.js";
import { forgetReport, matchTheme, showReport } from "./report.js";
import { follow } from "./server.js";

joinPages("workbench");
offerThemes(matchTheme);
void follow((bench) => {
  showFrame(bench, "Workbench", "The figures and the report are of the last save that loaded.");
  if (!bench) return forgetReport();
  showFigures(bench);
  showChanges(bench);
  showKnobs(bench);
  showReport(bench);
});

// Rolldown's own command lists every chunk, whatever its log level.
import { build } from "rolldown";
import bundles from "../../rolldown.config.js";

// In order: the launcher needs the name of the CLI's first chunk.
for (const bundle of bundles) await build(bundle);

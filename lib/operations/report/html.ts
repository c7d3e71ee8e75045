import { createHash } from "node:crypto";
import { DATA_ELEMENT, type ReportData } from "../../model/report/data.js";
import { withoutAddresses } from "../../model/report/publishable.js";
import { reportAssets } from "../../storage/host/report-assets.js";

/** How every report begins, by which an earlier one is told from somebody's own file. */
export const REPORT_OPENING = '<!doctype html>\n<html lang="en" data-generator="lerim report">\n';

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** Without `<`, nothing in the text can end its element or open a comment. */
function inertJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[<\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The whole page. Stored text is in it only as JSON, and its policy allows its own script and styles and nothing else. */
export function reportHtml(data: ReportData): string {
  const { script, styles, licences } = reportAssets();
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(styles)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `${REPORT_OPENING}<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta http-equiv="X-DNS-Prefetch-Control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>lerim report</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
</head>
<body>
<noscript>This report needs JavaScript. It makes no requests.</noscript>
<script type="application/json" id="${DATA_ELEMENT}">${inertJson(data)}</script>
<script type="module">${script}</script>
<!-- The script above includes these libraries.

${withoutAddresses(licences)}
-->
</body>
</html>
`;
}

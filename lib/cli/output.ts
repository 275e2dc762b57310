export interface OutputOptions {
  json?: boolean;
}

/** Prints one JSON document with `--json`, and the readable form without. */
export function printResult(options: OutputOptions, result: unknown, readable: () => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(result) : readable()}\n`);
}

export function printProgress(message: string): void {
  process.stderr.write(`${message}\n`);
}

export function formatTable(header: string[], rows: (string | number)[][]): string {
  const lines = [header, ...rows].map((row) => row.map(String));
  const widths = header.map((_, column) =>
    lines.reduce((most, line) => Math.max(most, line[column].length), 0),
  );
  return lines
    .map((line) =>
      line
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

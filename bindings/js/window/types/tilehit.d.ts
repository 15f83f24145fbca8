// What the page uses of the window's module, so that the page can be type-checked without building it.
// Once `npm run build-window` has generated the real declarations in ../dist, the checker takes those.

export class Studio {
  static start(canvas: HTMLCanvasElement, path?: string | null): Promise<Studio>;
  isBackupBehind(): boolean;
  message(): string;
  open(path: string): boolean;
  path(): string | undefined;
  paths(): string[];
  save(): boolean;
  title(): string;
}

export default function init(options: { module_or_path: URL }): Promise<unknown>;

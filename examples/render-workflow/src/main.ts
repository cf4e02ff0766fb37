// Render collects tasks on the tick after the first one registers: import them all statically, with no top-level await.
import "./release.ts";
import "./sign-off.ts";

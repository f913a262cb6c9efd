// The chime for your turn, and its switch.

import { hear, on } from "../dom.js";

export function chime() {
  const audio = new AudioContext();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio, { gain: 0.15 })];
  tone.connect(volume).connect(audio.destination);
  volume.gain.exponentialRampToValueAtTime(0.001, 0.6);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(0.6);
}

const show = () =>
  document.querySelector("[data-sound]")?.setAttribute("aria-pressed", `${localStorage.sound === "on"}`);

hear("table:drawn", show);
on("click", "[data-sound]", () => {
  localStorage.sound = localStorage.sound === "on" ? "off" : "on";
  show();
});

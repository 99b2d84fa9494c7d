import { _decorator, Component, Sprite } from "cc";

const { ccclass, property, requireComponent } = _decorator;

/**
 * Drives `amplitude` as `fxgate render --decay amplitude=0.3s` does. Give the sprite a custom material of
 * hit-shake, hit-flash or screen-shake, add this component, and call `play()` at each hit.
 */
@ccclass("Shake")
@requireComponent(Sprite)
export class Shake extends Component {
  @property({ min: 0.01, tooltip: "Seconds until the sprite is at rest" })
  duration = 0.3;

  private strength = 0;
  private timeLeft = 0;

  /** A weaker hit does not cut a stronger one short. */
  play(strength = 1): void {
    if (!this.enabledInHierarchy || strength < this.amplitude()) return;
    this.strength = strength;
    this.timeLeft = this.duration;
    this.show();
  }

  // Not onLoad: the sprite takes up its custom material only when it is enabled.
  protected override start(): void {
    this.show();
  }

  protected override update(seconds: number): void {
    if (this.timeLeft <= 0) return;
    this.timeLeft = Math.max(this.timeLeft - seconds, 0);
    this.show();
  }

  protected override onDisable(): void {
    this.timeLeft = 0;
    this.show();
  }

  private amplitude(): number {
    return this.timeLeft > 0 ? this.strength * (this.timeLeft / this.duration) ** 2 : 0;
  }

  private show(): void {
    // customMaterial is shared, and would shake every sprite that has it. The instance is this sprite's own. It is
    // not kept, because the sprite destroys it when it is given another material.
    this.getComponent(Sprite)?.getMaterialInstance(0)?.setProperty("amplitude", this.amplitude());
  }
}

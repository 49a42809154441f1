return {
  gait = export { int(0), hint = PropertyHint.ENUM, hint_string = "Idle,Walk:5,Run" },
  mood = export { "calm", hint = PropertyHint.ENUM, hint_string = "calm,angry" },
}

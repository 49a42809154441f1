return {
  reversed = property { 1, hint = PropertyHint.RANGE, hint_string = "10,0" },
  wordy = property { 1, hint = PropertyHint.RANGE, hint_string = "0,ten" },
  bare = property { 1, hint = PropertyHint.RANGE },
  unfit = property { 1, hint = PropertyHint.ENUM, hint_string = "a,b" },
  unknown = property { 1, hint = PropertyHint.RNAGE },
}

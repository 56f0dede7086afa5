// Holds what every slot will show at the next step, for the step bar to paint without waiting.
class View {
  update({ slots }) {
    window.treestepAhead = slots;
  }
}

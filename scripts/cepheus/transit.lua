local voyage = require("lib.voyage")

---@type Procedure
return {
  about = "The time in jump space.",
  step = true,
  inputs = {
    { name = "fate", type = "table", about = "What `transition` returned.", default = { outcome = "accurate" } },
    { name = "spent", type = "number", about = "Seconds of it that have already passed.", default = 0 },
  },
  run = function(input)
    voyage.pass_rest(data.jump.hours, "hours", "jump space", input.spent)
  end,
}

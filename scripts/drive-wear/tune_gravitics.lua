local faults = require("lib.faults")
local lists = require("lib.lists")

---@type Procedure
return {
  about = "Mend the gravitics of the drive's fusion plant, with a task of the game master's choosing.",
  inputs = {
    faults.skill({ "gravitics" }),
    { name = "difficulty", choices = lists.keys(data.tasks.targets), default = data.faults.gravitics.difficulty },
  },
  run = function(input)
    faults.expect("gravitics")
    faults.work(data.faults.gravitics.hours)
    return faults.attempt("gravitics", input.difficulty, { Gravitics = input.skill })
  end,
}

---@type Procedure
return {
  about = "Set out for a system beyond the ship's range. This is the first jump, and `resume` makes each of the rest.",
  inputs_from = "jump",
  inputs = { { name = "chained", default = true } },
  run = function(input)
    return run.step("jump", input)
  end,
}

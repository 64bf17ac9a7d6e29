---@type Procedure
return {
  about = "Skip the coming months' maintenance. Each month skipped risks a breakdown.",
  inputs = { { name = "months", type = "integer", min = 0, about = "0 takes it up again.", default = 1 } },
  run = function(input)
    state.months_to_skip = input.months
    log.say("Monthly payments to be skipped: %d. The next overhaul pays the arrears.", input.months)
  end,
}

---@type Procedure
return {
  about = "Stop a recurring bill, your own or the rules'.",
  inputs = { { name = "name", type = "text", about = "As `status` shows it." } },
  run = function(input)
    bills.stop(input.name)
    log.say("%s no longer falls due.", input.name)
  end,
}

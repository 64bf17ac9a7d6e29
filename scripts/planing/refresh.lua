---@type Procedure
return {
  about = "Start a session: bring the crew's fate points up to their refresh.",
  run = function()
    local short = math.max(0, ship.refresh - ledger.balance("fate_points"))
    return run.step("fate_points", { change = short, ["for"] = "refresh" })
  end,
}

package provider

import (
	"context"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-oracleai/internal/db/secret"
	"terraform-provider-oracleai/internal/lifecycle"
)

// Server returns the provider's side of the plugin protocol.
func (p *Provider) Server() tfprotov6.ProviderServer { return NewServer(p) }

// Served is a Provider, or a type that embeds one.
type Served interface {
	provider.Provider
	takeConnectionWarnings() []*tfprotov6.Diagnostic
}

// NewServer returns the framework's protocol server for p, inside the provider's wrapper.
func NewServer(p Served) tfprotov6.ProviderServer {
	// The type of the framework's server is internal, so its methods can be checked only at run time.
	framework := providerserver.NewProtocol6(p)().(frameworkServer) //nolint:forcetypeassert // see above
	return server{framework, p}
}

// frameworkServer is the whole protocol, with its optional parts.
type frameworkServer interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
	tfprotov6.ActionServer
	tfprotov6.StateStoreServer
}

// server wraps the framework's server, to do five things:
//
//   - It masks what looks like a secret in every message, whether this provider wrote it or the framework. Code that
//     shortens a text must use secret.Excerpt, since a part of a secret may not look like one here.
//   - It releases the context of a call when the call returns.
//   - It warns, once in a run, of a plain connection where the settings suggest TLS.
//   - It validates an action again once its values are known.
//   - It lets a refresh that changes nothing end early. See lifecycle.Unchanged.
type server struct {
	frameworkServer
	provider Served
}

// tf6server finds the optional parts of the protocol by asserting these types.
//
//nolint:staticcheck // deprecated from the start, and not yet replaced
var (
	_ tfprotov6.ProviderServerWithListResource = server{}
	_ tfprotov6.ProviderServerWithActions      = server{}
	_ tfprotov6.ProviderServerWithStateStores  = server{}
)

// answer makes a call under a detached context, and redacts the diagnostics of its response.
func answer[Request, Response any](
	ctx context.Context, req Request, call func(context.Context, Request) (*Response, error),
) (*Response, error) {
	ctx, release := detach(ctx)
	defer release()
	resp, err := call(ctx, req)
	if resp != nil {
		redact(*diagnosticsOf(resp))
	}
	return resp, err
}

// answerAndWarn is answer for a call that may be the first to connect. The provider connects on first use, so the
// response to its configuration cannot carry the warnings about the connection.
func answerAndWarn[Request, Response any](
	ctx context.Context, p Served, req Request, call func(context.Context, Request) (*Response, error),
) (*Response, error) {
	resp, err := answer(ctx, req, call)
	if err == nil {
		warnings := p.takeConnectionWarnings()
		redact(warnings)
		*diagnosticsOf(resp) = append(*diagnosticsOf(resp), warnings...)
	}
	return resp, err
}

// diagnosticsOf returns the field Diagnostics of a response. The protocol's types share no interface.
func diagnosticsOf(resp any) *[]*tfprotov6.Diagnostic {
	field := reflect.ValueOf(resp).Elem().FieldByName("Diagnostics")
	diagnostics, _ := reflect.TypeAssert[*[]*tfprotov6.Diagnostic](field.Addr())
	return diagnostics
}

func redact(diagnostics []*tfprotov6.Diagnostic) {
	for _, diagnostic := range diagnostics {
		diagnostic.Summary = secret.Redact(diagnostic.Summary)
		diagnostic.Detail = secret.Redact(diagnostic.Detail)
	}
}

func (s server) ValidateProviderConfig(
	ctx context.Context, req *tfprotov6.ValidateProviderConfigRequest,
) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return answer(ctx, req, s.frameworkServer.ValidateProviderConfig)
}

func (s server) ConfigureProvider(
	ctx context.Context, req *tfprotov6.ConfigureProviderRequest,
) (*tfprotov6.ConfigureProviderResponse, error) {
	return answer(ctx, req, s.frameworkServer.ConfigureProvider)
}

func (s server) ValidateResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return answer(ctx, req, s.frameworkServer.ValidateResourceConfig)
}

func (s server) UpgradeResourceState(
	ctx context.Context, req *tfprotov6.UpgradeResourceStateRequest,
) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return answer(ctx, req, s.frameworkServer.UpgradeResourceState)
}

func (s server) UpgradeResourceIdentity(
	ctx context.Context, req *tfprotov6.UpgradeResourceIdentityRequest,
) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	return answer(ctx, req, s.frameworkServer.UpgradeResourceIdentity)
}

func (s server) ImportResourceState(
	ctx context.Context, req *tfprotov6.ImportResourceStateRequest,
) (*tfprotov6.ImportResourceStateResponse, error) {
	return answer(ctx, req, s.frameworkServer.ImportResourceState)
}

func (s server) MoveResourceState(
	ctx context.Context, req *tfprotov6.MoveResourceStateRequest,
) (*tfprotov6.MoveResourceStateResponse, error) {
	return answer(ctx, req, s.frameworkServer.MoveResourceState)
}

func (s server) GenerateResourceConfig(
	ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest,
) (*tfprotov6.GenerateResourceConfigResponse, error) {
	return answer(ctx, req, s.frameworkServer.GenerateResourceConfig)
}

func (s server) ReadResource(
	ctx context.Context, req *tfprotov6.ReadResourceRequest,
) (*tfprotov6.ReadResourceResponse, error) {
	resp, err := answerAndWarn(lifecycle.ReportUnchanged(ctx), s.provider, req, s.frameworkServer.ReadResource)
	if resp != nil {
		resp.Diagnostics = slices.DeleteFunc(resp.Diagnostics, func(diagnostic *tfprotov6.Diagnostic) bool {
			return diagnostic.Summary == lifecycle.Unchanged
		})
	}
	return resp, err
}

func (s server) PlanResourceChange(
	ctx context.Context, req *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	ctx, spellingDeferred := lifecycle.WatchSpelling(ctx)
	resp, err := answer(ctx, req, s.frameworkServer.PlanResourceChange)
	if resp != nil {
		resp.UnsafeToUseLegacyTypeSystem = *spellingDeferred //nolint:staticcheck // lifecycle's deferSpelling says why
	}
	return resp, err
}

func (s server) ApplyResourceChange(
	ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	return answerAndWarn(ctx, s.provider, req, s.frameworkServer.ApplyResourceChange)
}

func (s server) ValidateDataResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateDataResourceConfigRequest,
) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return answer(ctx, req, s.frameworkServer.ValidateDataResourceConfig)
}

func (s server) ReadDataSource(
	ctx context.Context, req *tfprotov6.ReadDataSourceRequest,
) (*tfprotov6.ReadDataSourceResponse, error) {
	return answerAndWarn(ctx, s.provider, req, s.frameworkServer.ReadDataSource)
}

func (s server) ValidateListResourceConfig(
	ctx context.Context, req *tfprotov6.ValidateListResourceConfigRequest,
) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	return answer(ctx, req, s.frameworkServer.ValidateListResourceConfig)
}

func (s server) ValidateActionConfig(
	ctx context.Context, req *tfprotov6.ValidateActionConfigRequest,
) (*tfprotov6.ValidateActionConfigResponse, error) {
	return answer(ctx, req, s.frameworkServer.ValidateActionConfig)
}

func (s server) PlanAction(
	ctx context.Context, req *tfprotov6.PlanActionRequest,
) (*tfprotov6.PlanActionResponse, error) {
	if invalid, err := s.actionErrors(ctx, req.ActionType, req.Config); err != nil || len(invalid) > 0 {
		return &tfprotov6.PlanActionResponse{Diagnostics: invalid}, err
	}
	return answer(ctx, req, s.frameworkServer.PlanAction)
}

// actionErrors validates an action's configuration. Terraform does so only while variables and references are unknown,
// and not again as it does for a resource.
func (s server) actionErrors(
	ctx context.Context, actionType string, config *tfprotov6.DynamicValue,
) ([]*tfprotov6.Diagnostic, error) {
	resp, err := s.ValidateActionConfig(ctx,
		&tfprotov6.ValidateActionConfigRequest{ActionType: actionType, Config: config})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(resp.Diagnostics, func(diagnostic *tfprotov6.Diagnostic) bool {
		return diagnostic.Severity != tfprotov6.DiagnosticSeverityError
	}), nil
}

func (s server) CallFunction(
	ctx context.Context, req *tfprotov6.CallFunctionRequest,
) (*tfprotov6.CallFunctionResponse, error) {
	resp, err := s.frameworkServer.CallFunction(ctx, req)
	if resp != nil && resp.Error != nil {
		resp.Error.Text = secret.Redact(resp.Error.Text)
	}
	return resp, err
}

// ListResource does its work after it has returned the stream, so its context must not be released.
func (s server) ListResource(
	ctx context.Context, req *tfprotov6.ListResourceRequest,
) (*tfprotov6.ListResourceServerStream, error) {
	stream, err := s.frameworkServer.ListResource(ctx, req)
	if stream == nil || stream.Results == nil {
		return stream, err
	}
	results := stream.Results
	stream.Results = func(yield func(tfprotov6.ListResourceResult) bool) {
		results(func(result tfprotov6.ListResourceResult) bool {
			redact(result.Diagnostics)
			return yield(result)
		})
	}
	return stream, err
}

// InvokeAction returns a stream too, and keeps its context for the same reason.
func (s server) InvokeAction(
	ctx context.Context, req *tfprotov6.InvokeActionRequest,
) (*tfprotov6.InvokeActionServerStream, error) {
	if invalid, err := s.actionErrors(ctx, req.ActionType, req.Config); err != nil || len(invalid) > 0 {
		refusal := []tfprotov6.InvokeActionEvent{{Type: tfprotov6.CompletedInvokeActionEventType{Diagnostics: invalid}}}
		return &tfprotov6.InvokeActionServerStream{Events: slices.Values(refusal)}, err
	}
	stream, err := s.frameworkServer.InvokeAction(ctx, req)
	if stream == nil || stream.Events == nil {
		return stream, err
	}
	events := stream.Events
	stream.Events = func(yield func(tfprotov6.InvokeActionEvent) bool) {
		events(func(event tfprotov6.InvokeActionEvent) bool {
			switch content := event.Type.(type) {
			case tfprotov6.ProgressInvokeActionEventType:
				event.Type = tfprotov6.ProgressInvokeActionEventType{Message: secret.Redact(content.Message)}
			case tfprotov6.CompletedInvokeActionEventType:
				redact(content.Diagnostics)
			}
			return yield(event)
		})
	}
	return stream, err
}
